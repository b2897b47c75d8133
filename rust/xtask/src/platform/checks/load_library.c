/* Loads the library that is named, as Godot does, and looks for its entry point. */

#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#define OPEN(path) LoadLibraryA(path)
#define FIND(library, name) GetProcAddress(library, name)
#define COMPLAIN() printf("error %lu\n", GetLastError())
#else
#include <dlfcn.h>
#define OPEN(path) dlopen(path, RTLD_NOW)
#define FIND(library, name) dlsym(library, name)
#define COMPLAIN() puts(dlerror())
#endif

int main(int count, char **arguments) {
    void *library = OPEN(arguments[count - 1]);
    if (!library || !FIND(library, "gdext_rust_init")) {
        COMPLAIN();
        return 1;
    }
    puts("found the entry point");
    return 0;
}
