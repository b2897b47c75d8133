//! The GDExtension.
