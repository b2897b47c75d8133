//! What a built-in storyworld has gained since its release gives way to an author's own names.

use std::collections::BTreeSet;

use wagtongue_story::schema::List;
use wagtongue_story::*;

use crate::stage::*;

const RESERVED: &str = include_str!("../../../../addons/wagtongue/storyworlds/reserved-names.txt");

fn reserved(world: &str, kind: &str) -> BTreeSet<&'static str> {
    let start = format!("{world} {kind} ");
    RESERVED.lines().filter_map(|it| it.strip_prefix(&start)).flat_map(|it| it.split(' ')).collect()
}

/// A declaration for each name that the storyworld has gained.
fn every_later_name(world: &str) -> String {
    let rules = Rules::load(world, &NoFiles).unwrap();
    let engine = load("").unwrap();
    let mut declarations = String::new();
    let mut declare = |kind: &str, names: Vec<&str>, engines: Vec<&str>, markup: &str| {
        let first = reserved(world, kind);
        for name in names.iter().filter(|it| !first.contains(*it) && !engines.contains(it)) {
            declarations += &markup.replace("NAME", name);
        }
    };
    let lists = [
        ("value", List::Properties, "<number name='NAME' of='world'/>"),
        ("value", List::Relations, "<flag name='NAME' of='world'/>"),
        ("type", List::Types, "<type name='NAME' is='object'/>"),
        ("action", List::Actions, "<action name='NAME' by=''/>"),
        ("goal", List::Goals, "<goal name='NAME' by=''><wants>true</wants></goal>"),
    ];
    for (kind, list, markup) in lists {
        let mut names = rules.names_in(list);
        // These are made for a pattern, a quest or a character, and are not declared.
        names.retain(|name| markup_declares(world, name));
        declare(kind, names, engine.names_in(list), markup);
    }
    let defined = rules.definition_names().collect();
    declare("value", defined, Vec::new(), "<object id='NAME' x='900' y='900'/>");
    declarations
}

fn markup_declares(world: &str, name: &str) -> bool {
    let folder = format!("{}/../../addons/wagtongue/storyworlds", env!("CARGO_MANIFEST_DIR"));
    let files = std::fs::read_dir(format!("{folder}/{world}")).unwrap();
    let mut texts = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
    texts.any(|text| text.contains(&format!(" name=\"{name}\"")))
}

#[test]
fn a_storyworld_that_takes_every_later_name_leaves_the_included_story_as_it_was() {
    for world in ["village", "sitcom"] {
        let own = every_later_name(world);
        assert!(own.matches("name=").count() > 10, "{own}");
        let story = |more: &str| {
            let mut stage = Stage::new(&format!("<include storyworld='{world}'/>{more}"));
            stage.run(6 * DAY).story()
        };
        assert_eq!(story(&own), story(""), "{world}");
    }
}

#[test]
fn an_authors_rules_mean_the_authors_own_name() {
    let mut stage = Stage::new(
        "<include storyworld='village'/>
         <number name='Partner' default='3'/>
         <action name='warn' by='lawman'>
           <does>actor.partner += 1</does><says>{actor} gave a warning.</says>
         </action>
         <goal name='be_stern' by='lawman' priority='9'><wants>actor.partner >= 4</wants></goal>",
    );
    stage.run_until(HOUR, |stage| stage.story().iter().any(|it| it.ends_with("gave a warning.")));
    let actions = stage.rules().names_in(List::Actions);
    assert!(actions.contains(&"warn") && actions.contains(&"village_warn"));
    assert!(stage.rules().names_in(List::Links).contains(&"village_partner"));
}

#[test]
fn a_later_name_can_still_be_replaced_and_a_reserved_one_is_still_taken() {
    let with = |more: &str| load(&format!("<include storyworld='village'/>{more}"));
    let replaced = with("<number name='convictions' replaces='true' default='2'/>").unwrap();
    assert!(!replaced.names_in(List::Properties).contains(&"village_convictions"));
    let problems = with("<good name='gold'/>").unwrap_err().to_string();
    assert!(problems.contains("the name `gold` is taken"), "{problems}");
}
