//! The schema as XSD, for XML editors.
//!
//! It is stricter than the loader about spelling, and laxer about meaning: a name that it does not
//! know is no mistake, since the author may have declared it since.

use super::{Extras, Holds, List, Part, STORYWORLD};

/// The names that an editor should offer.
#[derive(Debug, Default)]
pub struct Vocabulary {
    /// The names in each list.
    pub lists: Vec<(List, Vec<String>)>,
    /// The starting values that can be given as attributes.
    pub values: Vec<StartingValue>,
}

/// A property, as an attribute of the elements that give starting values.
#[derive(Debug)]
pub struct StartingValue {
    /// The attribute's name.
    pub name: String,
    /// Which [`Extras::Values`] it is among.
    pub among: &'static str,
    /// What it is, in words.
    pub help: String,
    /// Values to offer.
    pub suggestions: Vec<String>,
}

const PLAIN_TYPES: &str = r#"  <xs:simpleType name="flag">
    <xs:restriction base="xs:token"><xs:enumeration value="true"/><xs:enumeration value="false"/></xs:restriction>
  </xs:simpleType>
  <xs:simpleType name="number">
    <xs:restriction base="xs:decimal"><xs:fractionDigits value="3"/></xs:restriction>
  </xs:simpleType>
  <xs:simpleType name="whole">
    <xs:restriction base="xs:decimal"><xs:fractionDigits value="0"/></xs:restriction>
  </xs:simpleType>
"#;

/// An XML Schema 1.0 document for storyworld files.
pub fn xsd(vocabulary: &Vocabulary) -> String {
    let mut writer = Writer { vocabulary, types: Vec::new() };
    let root = writer.element(&STORYWORLD, "");
    let mut xsd = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xsd += "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n";
    xsd += &format!("  {root}\n{PLAIN_TYPES}");
    for NamedType { tag, name, body } in writer.types {
        xsd += &format!("  <xs:{tag} name=\"{name}\">\n");
        body.iter().for_each(|line| xsd += &format!("    {line}\n"));
        xsd += &format!("  </xs:{tag}>\n");
    }
    xsd + "</xs:schema>\n"
}

struct NamedType {
    tag: &'static str,
    name: String,
    body: Vec<String>,
}

struct Writer<'a> {
    vocabulary: &'a Vocabulary,
    types: Vec<NamedType>,
}

impl Writer<'_> {
    /// Gives the name of a type. Those that are alike are written once.
    fn declare(&mut self, tag: &'static str, stem: &str, body: Vec<String>) -> String {
        if let Some(known) = self.types.iter().find(|known| known.body == body) {
            return known.name.clone();
        }
        let name = format!("{stem}.{}", self.types.len() + 1);
        self.types.push(NamedType { tag, name: name.clone(), body });
        name
    }

    fn element(&mut self, part: &Part, occurs: &str) -> String {
        let mut attributes: Vec<_> = part.attributes().map(|it| self.attribute(it)).collect();
        if let Extras::Values(among) = part.extras {
            let is_own = |name: &str| part.attributes().any(|own| own.name == name);
            let values = self.vocabulary.values.iter();
            for value in values.filter(|it| it.among == among && !is_own(&it.name)) {
                let of = self.open_choice("value", &value.suggestions);
                attributes.push(declaration("attribute", &value.name, &of, "", &value.help));
            }
        }
        // The loader passes over attributes such as `xml:lang`.
        let others = if part.extras == Extras::None { "##other" } else { "##any" };
        attributes
            .push(format!(r#"<xs:anyAttribute namespace="{others}" processContents="skip"/>"#));
        let body = if part.holds == Holds::Nothing {
            [self.children(part), attributes].concat()
        } else {
            let open = r#"<xs:simpleContent><xs:extension base="xs:string">"#;
            nested(open, attributes, "</xs:extension></xs:simpleContent>")
        };
        let of = self.declare("complexType", part.name, body);
        declaration("element", part.name, &of, occurs, part.help)
    }

    /// Children come in any order. XSD can then hold them to one each only if none may repeat.
    fn children(&mut self, parent: &Part) -> Vec<String> {
        const ANY_NUMBER: &str = r#"<xs:choice minOccurs="0" maxOccurs="unbounded">"#;
        let mut each = |occurs| parent.children().map(|it| self.element(it, occurs)).collect();
        match (parent.children().next(), parent.extras) {
            (None, Extras::Values(_)) => {
                let any = vec![r#"<xs:any processContents="skip"/>"#.into()];
                nested(ANY_NUMBER, any, "</xs:choice>")
            }
            // Without a child that can never occur, a line break between the tags would be refused.
            (None, _) => {
                let none = r#"<xs:any namespace="urn:none" minOccurs="0"/>"#;
                nested("<xs:sequence>", vec![none.into()], "</xs:sequence>")
            }
            _ if parent.children().any(|child| child.may_repeat) => {
                nested(ANY_NUMBER, each(""), "</xs:choice>")
            }
            _ => nested("<xs:all>", each(r#" minOccurs="0""#), "</xs:all>"),
        }
    }

    fn attribute(&mut self, part: &Part) -> String {
        let of = match part.holds {
            Holds::Flag => "flag".into(),
            Holds::Number => "number".into(),
            Holds::Whole => "whole".into(),
            Holds::Choice(words) => self.choice(part.name, words),
            Holds::Name(list) => {
                let found = self.vocabulary.lists.iter().find(|(other, _)| *other == list);
                let names = found.map_or(&[][..], |(_, names)| names);
                match list {
                    List::Events | List::Storyworlds if !names.is_empty() => {
                        self.choice(list.label(), names)
                    }
                    _ => self.open_choice(list.label(), names),
                }
            }
            Holds::Nothing | Holds::Text | Holds::Expression | Holds::Words => "xs:string".into(),
        };
        let usage = if part.is_required { r#" use="required""# } else { "" };
        declaration("attribute", part.name, &of, usage, part.help)
    }

    fn choice(&mut self, stem: &str, words: &[impl AsRef<str>]) -> String {
        let one = |word: &str| format!(r#"<xs:enumeration value="{}"/>"#, escaped(word));
        let words = words.iter().map(|word| one(word.as_ref())).collect();
        let body = nested(r#"<xs:restriction base="xs:token">"#, words, "</xs:restriction>");
        self.declare("simpleType", stem, body)
    }

    /// A type that offers some words, and takes any.
    fn open_choice(&mut self, stem: &str, words: &[String]) -> String {
        if words.is_empty() {
            return "xs:string".into();
        }
        let offered = self.choice(stem, words);
        let union = format!(r#"<xs:union memberTypes="{offered} xs:string"/>"#);
        self.declare("simpleType", stem, vec![union])
    }
}

fn declaration(tag: &str, name: &str, of: &str, more: &str, help: &str) -> String {
    let help = escaped(help);
    let help =
        format!("<xs:annotation><xs:documentation>{help}</xs:documentation></xs:annotation>");
    format!(r#"<xs:{tag} name="{name}" type="{of}"{more}>{help}</xs:{tag}>"#)
}

fn nested(open: &str, lines: Vec<String>, close: &str) -> Vec<String> {
    let indented = lines.into_iter().map(|line| format!("  {line}"));
    [open.into()].into_iter().chain(indented).chain([close.into()]).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
