//! Moves a body without gdext's checks. It takes two locks and looks the node up twice for each
//! call, which costs as much as the move, and a crowd makes this one call for every body in a frame.

use std::sync::LazyLock;

use godot::prelude::*;
use godot::sys::{self, GDExtensionConstTypePtr, GDExtensionObjectPtr};

use super::{Body, flat};

/// The engine's own `global_translate` of `Node2D` and of `Node3D`, by their hashes in its API.
static TRANSLATE: LazyLock<[usize; 2]> = LazyLock::new(|| {
    [("Node2D", 743_155_724), ("Node3D", 3_460_891_852)].map(|(class, hash)| {
        let (class, method) = (StringName::from(class), StringName::from("global_translate"));
        // SAFETY: both names outlive the call. gdext has found the same methods as it loaded.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(
                class.string_sys(),
                method.string_sys(),
                hash,
            )
        };
        bind.expose_provenance()
    })
});

/// Moves a body on from wherever it is.
///
/// # Safety
/// The body must not have been freed.
pub unsafe fn shift(body: &Body, by: Vector3) {
    let call = |bind: usize, node: GDExtensionObjectPtr, offset: GDExtensionConstTypePtr| {
        let (bind, nothing) = (std::ptr::with_exposed_provenance(bind), std::ptr::null_mut());
        // SAFETY: the node is alive and of the method's class, which takes one vector and gives nothing.
        unsafe { sys::interface_fn!(object_method_bind_ptrcall)(bind, node, &offset, nothing) }
    };
    let in_2d = flat(by);
    match body {
        Body::Flat(body) => call(TRANSLATE[0], body.obj_sys(), (&raw const in_2d).cast()),
        Body::Solid(body) => call(TRANSLATE[1], body.obj_sys(), (&raw const by).cast()),
    }
}
