//! What the schema says of one element or attribute.

/// An element or an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// As it is usually written.
    pub name: &'static str,
    /// For authors, with code in backticks. A blank field shows the first sentence.
    pub help: &'static str,
    /// An attribute's value, or an element's text.
    pub holds: Holds,
    /// Whether it takes several values, with commas between.
    pub is_list: bool,
    /// Whether an attribute must be given.
    pub is_required: bool,
    /// Whether an element may be given more than once.
    pub may_repeat: bool,
    /// Whether a form has a field for it even while it is left out.
    pub is_shown: bool,
    /// Whether an attribute is a starting value, which a character file could give instead.
    pub is_starting_value: bool,
    /// What an element takes besides its parts.
    pub extras: Extras,
    /// Where the editor lists a declaration.
    pub shelf: Option<Shelf>,
    /// The name of an editor icon, or nothing.
    pub icon: &'static str,
    /// The entries in the editor's New menu: a title, and the attributes to start with.
    pub starters: &'static [(&'static str, &'static [(&'static str, &'static str)])],
    form: Form,
    inside: &'static [Part],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Attribute,
    Element,
    /// Stands for the parts inside it.
    Group,
}

/// What kind of value something takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// No text.
    Nothing,
    /// Text whose form its help gives.
    Text,
    /// A decimal.
    Number,
    /// A whole number.
    Whole,
    /// `true`, or `false` as when it is left out.
    Flag,
    /// An expression, or effects.
    Expression,
    /// Words for a reader.
    Words,
    /// One of some fixed words.
    Choice(&'static [&'static str]),
    /// A name, which is usually one of a list.
    Name(List),
}

/// Attributes and children whose names depend on the storyworld.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extras {
    /// It takes only its parts.
    None,
    /// An attribute for each role of the rule that it names.
    Roles,
    /// The starting values of a `character`, `place` or `object`, or with `gene` a look's.
    Values(&'static str),
}

macro_rules! labelled {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $label:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum $name { $($variant,)* }

        impl $name {
            /// Every one, in order.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// What the editor calls it.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }
        }
    };
}

labelled! {
    /// Names to pick from.
    List {
        Actions "actions",
        Goals "goals",
        Tasks "tasks",
        News "news",
        Types "types",
        CharacterTypes "character_types",
        PlaceTypes "place_types",
        ObjectTypes "object_types",
        Stereotypes "stereotypes",
        Characters "characters",
        Places "places",
        Objects "objects",
        Events "events",
        Storyworlds "storyworlds",
        Properties "properties",
        Relations "relations",
        Goods "goods",
        Links "links",
    }
}

labelled! {
    /// A heading under which declarations are listed.
    Shelf {
        Actions "Actions",
        Goals "Goals",
        Patterns "Patterns",
        Quests "Quests",
        Bindings "Bindings",
        Tasks "Tasks",
        Reactions "Reactions",
        Types "Types",
        Properties "Properties",
        Characters "Characters",
        Stereotypes "Stereotypes",
        Places "Places",
        Items "Items",
        Talk "Talk",
        Hearsay "Hearsay",
        Generation "Generation",
        StoryHealth "Story health",
        Definitions "Definitions",
        Settings "Settings",
    }
}

pub(super) const fn attribute(name: &'static str, holds: Holds, help: &'static str) -> Part {
    Part { form: Form::Attribute, ..element(name, holds, help) }
}

pub(super) const fn element(name: &'static str, holds: Holds, help: &'static str) -> Part {
    Part {
        name,
        help,
        holds,
        is_list: false,
        is_required: false,
        may_repeat: false,
        is_shown: false,
        is_starting_value: false,
        extras: Extras::None,
        shelf: None,
        icon: "",
        starters: &[],
        form: Form::Element,
        inside: &[],
    }
}

/// Parts that several elements share.
pub(super) const fn group(parts: &'static [Part]) -> Part {
    let mut index = 0;
    while index < parts.len() {
        assert!(!matches!(parts[index].form, Form::Group), "groups do not nest");
        index += 1;
    }
    Part { form: Form::Group, inside: parts, ..element("", Holds::Nothing, "") }
}

impl Part {
    /// Whether it is an attribute, and not an element.
    pub fn is_attribute(&self) -> bool {
        self.form == Form::Attribute
    }

    /// An element's attributes and children.
    pub fn parts(&self) -> impl Iterator<Item = &'static Self> + Clone + use<> {
        self.inside.iter().flat_map(|part| match part.form {
            Form::Group => part.inside,
            _ => std::slice::from_ref(part),
        })
    }

    /// An element's attributes.
    pub fn attributes(&self) -> impl Iterator<Item = &'static Self> + Clone + use<> {
        self.parts().filter(|part| part.is_attribute())
    }

    /// An element's children.
    pub fn children(&self) -> impl Iterator<Item = &'static Self> + Clone + use<> {
        self.parts().filter(|part| !part.is_attribute())
    }

    pub(super) const fn has(self, parts: &'static [Self]) -> Self {
        Self { inside: parts, ..self }
    }

    pub(super) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(super) const fn list(self) -> Self {
        Self { is_list: true, ..self }
    }

    pub(super) const fn required(self) -> Self {
        Self { is_required: true, ..self.shown() }
    }

    pub(super) const fn many(self) -> Self {
        Self { may_repeat: true, ..self }
    }

    pub(super) const fn shown(self) -> Self {
        Self { is_shown: true, ..self }
    }

    pub(super) const fn starting_value(self) -> Self {
        Self { is_starting_value: true, ..self }
    }

    pub(super) const fn extras(self, extras: Extras) -> Self {
        Self { extras, ..self }
    }

    pub(super) const fn icon(self, icon: &'static str) -> Self {
        Self { icon, ..self }
    }

    /// Makes it a declaration.
    pub(super) const fn shelved(
        self,
        shelf: Shelf,
        icon: &'static str,
        starters: &'static [(&'static str, &'static [(&'static str, &'static str)])],
    ) -> Self {
        Self { shelf: Some(shelf), icon, starters, ..self.many() }
    }
}
