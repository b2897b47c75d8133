//! The parts of Godot's `extension_api.json` that the wrappers are written from.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Api {
    pub classes: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Class {
    pub name: String,
    pub inherits: String,
    pub api_type: String,
    pub is_instantiable: bool,
    pub constants: Vec<Constant>,
    pub properties: Vec<Property>,
    pub methods: Vec<Method>,
    pub signals: Vec<Method>,
}

#[derive(Deserialize)]
pub struct Constant {
    pub name: String,
    pub value: i64,
}

#[derive(Deserialize)]
pub struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub getter: Option<String>,
    pub setter: Option<String>,
}

/// A method or a signal.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Method {
    pub name: String,
    pub is_static: bool,
    pub is_virtual: bool,
    pub arguments: Vec<Value>,
    pub return_value: Option<Value>,
}

/// An argument or a result.
#[derive(Deserialize)]
pub struct Value {
    #[serde(default)]
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub default_value: Option<String>,
}
