//! Writes the rule resources from the schema, so that they have every part of their elements.

// A build dependency would compile the whole of the story crate twice.
#[path = "../story/src/schema/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only the tables are read here")]
mod schema;

#[path = "src/rules/fields.rs"]
#[allow(dead_code, reason = "the rest is for reading a resource")]
mod fields;

use std::path::PathBuf;
use std::{env, fs, io};

use fields::{CLASSES, Class, Content, Field};
use schema::Holds;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets this"));
    fs::write(out.join("rule_classes.rs"), CLASSES.iter().map(class).collect::<String>())
}

fn class(class: &Class) -> String {
    let Class { name, summary, usage, .. } = class;
    let mut code = format!("/// {summary}\n///\n/// {usage} A blank property takes its default.\n");
    code += "#[derive(GodotClass)]\n#[class(init, tool, base = Resource)]\n";
    code += &format!("pub struct {name} {{\n");
    let mut group = "";
    for own in class.fields() {
        code += &format!("    /// {}\n", own.help());
        if std::mem::replace(&mut group, own.group) != own.group {
            let title = group[..1].to_uppercase() + &group[1..];
            code += &format!("    #[export_group(name = {title:?})]\n");
        }
        let (hint, of) = hint_and_type(class, &own);
        code += &format!("    #[export]\n    {hint}\n    {}: {of},\n", own.property);
    }
    code + &format!("    base: Base<Resource>,\n}}\n\nreport_changes_to!({name});\n\n")
}

fn hint_and_type(class: &Class, field: &Field) -> (String, &'static str) {
    let typed = |hint: &str| format!("#[var(hint = TYPE_STRING, hint_string = {hint:?})]");
    match (field.content, field.part.holds) {
        (Content::Kind, _) => {
            let kinds: Vec<_> = class.elements().iter().map(|it| it.name).collect();
            let hint = format!("#[var(hint = ENUM, hint_string = {:?})]", kinds.join(","));
            (format!("{hint} #[init(val = {:?}.into())]", kinds[0]), "GString")
        }
        (Content::Resources(of), _) => (typed(&format!("24/17:{of}")), "RuleList"),
        (Content::Filling, _) => (typed("4:;4:"), "Facts"),
        (_, Holds::Flag) => (String::new(), "bool"),
        (_, Holds::Expression) => ("#[var(hint = EXPRESSION)]".into(), "GString"),
        _ => (String::new(), "GString"),
    }
}
