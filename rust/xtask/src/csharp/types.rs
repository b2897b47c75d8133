//! How Godot's types and names are spelt in C#.

use anyhow::{Result, bail};

const KEYWORDS: &str = "abstract as base bool break byte case catch char checked class const \
    continue decimal default delegate do double else enum event explicit extern false finally \
    fixed float for foreach goto if implicit in int interface internal is lock long namespace new \
    null object operator out override params private protected public readonly ref return sbyte \
    sealed short sizeof stackalloc static string struct switch this throw true try typeof uint \
    ulong unchecked unsafe ushort using virtual void volatile while";

pub enum Type {
    Variant,
    /// One that Godot's C# library converts by itself.
    Plain(String),
    /// One of Wagtongue's classes.
    Wrapped(String),
    WrappedArray(String),
}

impl Type {
    /// `ours` are the names of Wagtongue's classes.
    pub fn of(godot_type: &str, ours: &[&str]) -> Self {
        if let Some(item) = godot_type.strip_prefix("typedarray::") {
            return match Self::of(item, ours) {
                Self::Wrapped(class) => Self::WrappedArray(class),
                item => Self::Plain(format!("Godot.Collections.Array<{}>", item.name())),
            };
        }
        Self::Plain(match godot_type {
            "Variant" => return Self::Variant,
            class if ours.contains(&class) => return Self::Wrapped(class.into()),
            "bool" => "bool".into(),
            "int" => "long".into(),
            "float" => "double".into(),
            "String" => "string".into(),
            "Object" => "GodotObject".into(),
            "Array" | "Dictionary" => format!("Godot.Collections.{godot_type}"),
            "PackedByteArray" => "byte[]".into(),
            "PackedInt32Array" => "int[]".into(),
            "PackedInt64Array" => "long[]".into(),
            "PackedFloat32Array" => "float[]".into(),
            "PackedFloat64Array" => "double[]".into(),
            "PackedStringArray" => "string[]".into(),
            "Vector2i" | "Vector3i" | "Vector4i" | "Rect2i" => godot_type.replace('i', "I"),
            other => match other.strip_prefix("Packed").and_then(|it| it.strip_suffix("Array")) {
                Some(item) => format!("{item}[]"),
                None => other.trim_start_matches("enum::").into(),
            },
        })
    }

    pub fn name(&self) -> String {
        match self {
            Self::Variant => "Variant".into(),
            Self::Plain(name) | Self::Wrapped(name) => name.clone(),
            Self::WrappedArray(class) => format!("{class}[]"),
        }
    }

    /// An expression of this type, from one that is a `Variant`.
    pub fn unpack(&self, variant: &str) -> String {
        match self {
            Self::Variant => variant.into(),
            Self::Plain(name) => format!("{variant}.As<{name}>()"),
            Self::Wrapped(class) => format!("{class}.From({variant})"),
            Self::WrappedArray(class) => {
                format!("{variant}.AsGodotArray().Select({class}.From).ToArray()")
            }
        }
    }

    /// An expression that is a `Variant`, from one of this type.
    pub fn pack(&self, value: &str) -> String {
        match self {
            Self::Variant => value.into(),
            Self::Plain(_) => format!("Variant.From({value})"),
            Self::Wrapped(_) => format!("(Variant){value}"),
            Self::WrappedArray(_) => {
                format!("new Godot.Collections.Array({value}.Select(item => (Variant)item))")
            }
        }
    }

    /// A parameter's default, and what to pass on for the parameter called `name`. C# allows only
    /// constants as defaults, so `null` stands for an empty collection.
    pub fn default(&self, written: &str, name: &str) -> Result<(String, String)> {
        let is_constant = ["bool", "long", "double", "string"].contains(&&*self.name());
        Ok(match written {
            _ if is_constant => (written.into(), name.into()),
            "null" => ("default".into(), name.into()),
            "{}" | "[]" => ("null".into(), format!("{name} ?? new {}()", self.name())),
            _ => bail!("no C# is known for the default `{written}` of `{name}`"),
        })
    }
}

pub fn pascal_case(name: &str) -> String {
    let capitalise = |word: &str| {
        let (first, rest) = word.split_at(word.len().min(1));
        first.to_uppercase() + &rest.to_lowercase()
    };
    name.split('_').map(capitalise).collect()
}

pub fn parameter_name(name: &str) -> String {
    let (first, rest) = name.split_once('_').unwrap_or((name, ""));
    let name = first.to_owned() + &pascal_case(rest);
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("@{name}") } else { name }
}
