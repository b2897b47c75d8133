//! The samples of a released format hold every variant of every saved enum, going by their bytes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use ciborium::Value as Cbor;
use serde_reflection::{ContainerFormat, Format, Named, VariantFormat};

use crate::readers::contents_of;
use crate::sample_saves::{folder_of, samples_of};

/// Reactions listen for this kind, but no event of it is ever recorded.
const NEVER_SAVED: [&str; 1] = ["EventKind::Believed"];

// The tags of `src/sim/save/format1/marks.rs` that wrap other values.
const PHRASE: u64 = 87_003;
const LOOSE: u64 = 87_004;
const OR_ELSE: u64 = 87_005;

type Types = BTreeMap<String, ContainerFormat>;

/// Walks a save beside its shape, since one word may be a variant of two enums, or a name.
struct Search<'a> {
    types: &'a Types,
    unseen: BTreeSet<String>,
}

impl Search<'_> {
    fn value(&mut self, form: &Format, value: &Cbor) {
        match (form, value) {
            (_, Cbor::Null) => {}
            (_, Cbor::Tag(LOOSE, inner)) => self.value(form, inner),
            (_, Cbor::Tag(OR_ELSE, both)) => self.value(form, &items(both)[0]),
            (Format::Option(inner), _) => self.value(inner, value),
            (_, Cbor::Tag(PHRASE, both)) => {
                items(&items(both)[1]).iter().for_each(|it| self.named("Argument", it));
            }
            (_, Cbor::Tag(..)) => {}
            (Format::TypeName(name), _) => self.named(name, value),
            (Format::Seq(item), _) => items(value).iter().for_each(|it| self.value(item, it)),
            (Format::Tuple(parts), _) => self.parts(parts, value),
            (Format::Map { key: key_form, value: item_form }, _) => {
                for (key, item) in value.as_map().unwrap() {
                    self.value(key_form, key);
                    self.value(item_form, item);
                }
            }
            _ => {}
        }
    }

    fn named(&mut self, name: &str, value: &Cbor) {
        match &self.types[name] {
            ContainerFormat::UnitStruct => {}
            ContainerFormat::NewTypeStruct(inner) => self.value(inner, value),
            ContainerFormat::TupleStruct(parts) => self.parts(parts, value),
            ContainerFormat::Struct(fields) => self.fields(fields, value),
            ContainerFormat::Enum(variants) => {
                let (word, inner) =
                    value.as_map().map_or((value, &Cbor::Null), |it| (&it[0].0, &it[0].1));
                let variant = variants.values().find(|it| word.as_text() == Some(&it.name));
                let Named { name: word, value: form } = variant.unwrap();
                self.unseen.remove(&format!("{name}::{word}"));
                match form {
                    VariantFormat::NewType(form) => self.value(form, inner),
                    VariantFormat::Tuple(parts) => self.parts(parts, inner),
                    VariantFormat::Struct(fields) => self.fields(fields, inner),
                    _ => {}
                }
            }
        }
    }

    fn parts(&mut self, forms: &[Format], value: &Cbor) {
        forms.iter().zip(items(value)).for_each(|(form, part)| self.value(form, part));
    }

    fn fields(&mut self, fields: &[Named<Format>], value: &Cbor) {
        for (field, (name, inner)) in fields.iter().zip(value.as_map().unwrap()) {
            assert_eq!(name.as_text(), Some(&*field.name));
            self.value(&field.value, inner);
        }
    }
}

fn items(value: &Cbor) -> &[Cbor] {
    value.as_array().unwrap()
}

fn every_variant(types: &Types) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for (name, form) in types {
        if let ContainerFormat::Enum(variants) = form {
            all.extend(variants.values().map(|variant| format!("{name}::{}", variant.name)));
        }
    }
    all
}

#[test]
fn the_samples_of_format_1_hold_every_variant_that_can_be_saved() {
    let shape = fs::read_to_string(folder_of(1).join("full-shape.txt")).unwrap();
    let lines = shape.lines().map(|line| line.split_once(' ').unwrap());
    let types: Types =
        lines.map(|(name, form)| (name.into(), serde_json::from_str(form).unwrap())).collect();
    let mut search = Search { types: &types, unseen: every_variant(&types) };
    for name in samples_of(1) {
        let save = fs::read(folder_of(1).join(format!("{name}.save"))).unwrap();
        let contents: Cbor = ciborium::from_reader(&contents_of(&save)[..]).unwrap();
        let state = items(&items(&contents)[1]);
        search.named("Simulation", &state[0]);
        search.named("Scene", &state[1]);
    }
    assert_eq!(Vec::from_iter(search.unseen), NEVER_SAVED);
}
