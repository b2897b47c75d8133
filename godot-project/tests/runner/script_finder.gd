extends RefCounted
## Lists scripts on disk.


## The paths of all scripts under [param folder], sorted, except in folders for which
## [param is_skipped] returns true.
static func under(folder: String, is_skipped: Callable) -> Array[String]:
	var paths: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with(".") and not is_skipped.call(folder.path_join(child)):
			paths.append_array(under(folder.path_join(child), is_skipped))
	paths.sort()
	return paths
