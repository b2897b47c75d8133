//! Saves of every format, which must load for ever. `cargo xtask sample-saves` writes those of the
//! present one.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use wagtongue_story::*;

use crate::sample_writing::write_samples;
use crate::saves::save;
use crate::shape;
use crate::stage::*;

/// Players have saves of this format and of those before it, so their samples must not change.
pub const LATEST_RELEASED: u32 = 1;

/// The files under a folder, and perhaps one more, called `shifted.xml`.
pub struct Folder(pub PathBuf, pub Option<String>);

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        match &self.1 {
            Some(text) if path == "shifted.xml" => Ok(text.clone().into()),
            _ => fs::read(self.0.join(path)).map_err(|error| error.to_string()),
        }
    }
}

pub fn storyworlds() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../addons/wagtongue/storyworlds")
}

pub fn folder_of(format: u32) -> PathBuf {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
        if let Ok(mode) = std::env::var("WAGTONGUE_SAMPLE_SAVES") {
            write_samples(&root, mode == "replace");
        }
        root
    });
    ROOT.join(format!("format-{format}"))
}

/// What a story holds, in names and in values that no rewording changes.
pub fn summary(simulation: &Simulation) -> Vec<String> {
    let (world, rules) = (simulation.world(), simulation.rules());
    let value = |property: PropertyId, value: Value| match rules.properties[property].kind {
        Kind::Entity(_) => world.key(EntityId::from_value(value)).to_owned(),
        _ => format_number(value),
    };
    let cast = |roles: &mut dyn Iterator<Item = (&str, EntityId)>| -> String {
        roles.map(|(role, id)| format!(" {role}={}", world.key(id))).collect()
    };
    let bound_action = |bound_action: &BoundAction| {
        rules.actions.name(bound_action.action).to_owned() + &cast(&mut bound_action.roles(rules))
    };
    let mut lines = vec![format!("tick {}", world.tick())];
    for &id in world.all(TypeId::THING) {
        let mut add = |line: String| lines.push(format!("{} {line}", world.key(id)));
        add(format!("at {:?}", world.position(id).coordinates()));
        for (property, row) in rules.properties.iter().filter(|(_, row)| world.is(id, row.owner)) {
            let (name, now) = (rules.properties.name(property), world.fact(Fact::of(id, property)));
            if now != row.default {
                add(format!("{name} = {}", value(property, now)));
            }
        }
        for (relation, toward, now) in world.entity(id).unwrap().relations() {
            add(format!("{} {} = {now}", rules.properties.name(relation), world.key(toward)));
        }
        simulation.step_of(id).inspect(|step| {
            add(format!("does {} until {}", bound_action(&step.bound_action), step.ends))
        });
        let Some(mind) = simulation.mind(id) else { continue };
        if let Some(intention) = mind.intention() {
            let bound_goal = intention.bound_goal.iter();
            bound_goal.for_each(|bound_goal| {
                add(format!(
                    "wants {}{}",
                    rules.goals.name(bound_goal.goal),
                    cast(&mut bound_goal.roles(rules))
                ))
            });
            intention.plan.iter().for_each(|step| add(format!("plans {}", bound_action(step))));
        }
        for &other in world.all(TypeId::THING) {
            let private = rules
                .properties
                .iter()
                .filter(|(_, row)| row.assumed.is_some() && world.is(other, row.owner));
            for (property, row) in private {
                let believed = mind.believed(world.public(), Fact::of(other, property));
                if Some(believed) != row.assumed {
                    add(format!(
                        "believes {}.{} = {}",
                        world.key(other),
                        rules.properties.name(property),
                        value(property, believed)
                    ));
                }
            }
        }
        for Memory { claim, credence, source, .. } in mind.memories() {
            let [actor, target, teller] =
                [claim.actor, claim.target, source.teller()].map(|id| world.key(id));
            add(format!(
                "remembers {} {actor}>{target} from {teller}, {credence}",
                rules.news.name(claim.news)
            ));
        }
    }
    for quest in simulation.quests() {
        lines.push(format!(
            "quest {} of {}: {}",
            quest.id.0,
            world.key(quest.giver),
            quest.state.name()
        ));
    }
    for event in simulation.recent_events().rev().take(40) {
        let Record { id, kind, names, .. } = world.record(event);
        lines.push(format!("event {id} {kind} {names:?}"));
    }
    lines
}

/// The names of a format's samples, in order.
pub fn samples_of(format: u32) -> Vec<String> {
    let files = fs::read_dir(folder_of(format)).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".save")?.to_owned())).collect();
    names.sort();
    names
}

/// A sample's name begins with that of its storyworld.
pub fn storyworld_of(sample: &str) -> &str {
    sample.split_once('-').map_or(sample, |(world, _)| world)
}

pub fn rules_of(folder: &Path, sample: &str) -> Rules {
    let world = storyworld_of(sample);
    Rules::load(&format!("{world}/{world}.xml"), &Folder(folder.into(), None))
        .unwrap_or_else(|why| panic!("{why}"))
}

/// Loads a sample, and requires that nothing was dropped.
fn load_sample(format: u32, name: &str) -> Loaded {
    let folder = folder_of(format);
    let bytes = fs::read(folder.join(format!("{name}.save"))).unwrap();
    assert_eq!(bytes[SAVE_SIGNATURE.len()..][..4], format.to_le_bytes(), "{name}");
    let loaded = Simulation::load(&bytes, Arc::new(rules_of(&folder, name)))
        .unwrap_or_else(|why| panic!("format {format}, {name}: {why}"));
    assert_eq!(loaded.report, [""; 0], "format {format}, {name}");
    loaded
}

fn in_every_format(name: &str) -> impl Iterator<Item = Stage> {
    (1..=SAVE_FORMAT).map(move |format| Stage::of(load_sample(format, name).simulation))
}

#[test]
fn the_samples_of_every_format_load_whole_and_can_be_saved_again() {
    for format in 1..=SAVE_FORMAT {
        let names = samples_of(format);
        assert!(!names.is_empty(), "format {format} has no samples");
        for name in names {
            let mut stage = Stage::of(load_sample(format, &name).simulation);
            let held = summary(&stage);
            let pinned = fs::read_to_string(folder_of(format).join(format!("{name}.txt"))).unwrap();
            for line in pinned.lines() {
                assert!(held.iter().any(|it| it == line), "format {format}, {name} lost `{line}`");
            }
            let again = Simulation::load(&save(stage.run(HOUR)), Arc::clone(stage.rules()));
            assert_eq!(summary(&again.unwrap().simulation), summary(&stage), "{name}");
        }
    }
}

#[test]
fn the_village_and_the_sitcom_of_format_1_play_on() {
    for name in ["village", "sitcom"] {
        let mut stage = Stage::of(load_sample(1, name).simulation);
        assert!(stage.run(DAY).count(EventKind::Did) > 0, "{name} stood still");
    }
}

#[test]
fn a_saved_walk_reaches_its_end() {
    for mut stage in in_every_format("farm-mid-walk") {
        let ann = stage.id("ann");
        let [x, _] = stage.world().position(ann).coordinates();
        assert!(0 < x && x < 20 * ONE, "{x}");
        let walk = stage.step_of(ann).unwrap().id;
        stage.run_until(DAY, |stage| stage.step(walk).is_none());
        assert!(stage.holds("ann.place == field"));
        stage.run_until(DAY, |stage| stage.holds("ann.crops == 1"));
    }
}

#[test]
fn a_saved_errand_is_run_and_its_takings_brought_back() {
    for mut stage in in_every_format("market-mid-errand") {
        assert!(stage.holds("fay.crops == 1 and lou.gold == 0"));
        stage.run_until(DAY, |stage| stage.holds("lou.gold == 10"));
        assert!(stage.holds("sam.crops == 1 and fay.gold == 0"));
        assert_eq!((stage.did("ask").len(), stage.did("hand_over").len()), (0, 1));
    }
}

#[test]
fn a_saved_quest_is_finished_and_paid_for() {
    for mut stage in in_every_format("wolves-mid-quest") {
        let Quest { id, giver, player, state, .. } = stage.quests()[0];
        assert_eq!(state, QuestState::Active);
        assert!(stage.complete_quest(id).is_err());
        stage.run_until(DAY, |stage| stage.holds("player.pelts == 2"));
        assert_eq!(stage.interact(giver, player).unwrap().kind, "quest_completed");
        assert!(stage.holds("ann.pelts == 2 and player.gold == 20"));
    }
}

#[test]
fn a_saved_task_is_finished_without_starting_over() {
    for mut stage in in_every_format("kitchen-mid-task") {
        assert!(stage.holds("ann.has_leaves and not ann.has_tea"));
        stage.run_until(DAY, |stage| stage.count(EventKind::Achieved) == 1);
        assert_eq!(["get_leaves", "boil", "sip"].map(|it| stage.did(it).len()), [0, 1, 1]);
    }
}

/// The release wrote this one, and could not read it.
#[test]
fn a_save_of_format_1_opens_after_an_errand_with_a_hundred_goods() {
    let files = Folder(folder_of(1).with_file_name("format-1-deep"), None);
    let rules = Arc::new(Rules::load("loot.xml", &files).unwrap());
    let loaded = Simulation::load(&files.read("loot.save").unwrap(), rules).unwrap();
    assert!(crate::saves::reloaded(&Stage::of(loaded.simulation)).holds("lou.g99 == 1"));
}

#[test]
fn the_scene_of_format_1_comes_back() {
    let Loaded { simulation, scene, .. } = load_sample(1, "market-messages");
    let stage = Stage::of(simulation);
    let kinds: Vec<_> = scene.message_log.iter().map(|message| message.contents.kind()).collect();
    assert_eq!(kinds, ["request", "accept", "request", "refuse"]);
    assert_eq!(scene.node_paths, [(stage.id("fay"), "Market/Fay".into())]);
    assert_eq!(scene.furnished, [stage.id("shop")]);
}

#[test]
fn the_saved_shape_changes_only_with_a_new_format() {
    let pinned = fs::read_to_string(folder_of(SAVE_FORMAT).join("full-shape.txt")).unwrap();
    let changed = shape::differences(&pinned, &shape::trace::<SaveContents>().shape);
    assert!(
        changed.is_empty(),
        "what is saved has changed:\n{changed}\nFollow \"Changing the format\" in docs/saves.md."
    );
}

/// Git may change the ends of lines, so carriage returns do not count.
fn add_to_checksum(path: &Path, checksum: &mut crc32fast::Hasher) {
    if path.is_dir() {
        let mut inside: Vec<_> = fs::read_dir(path).unwrap().map(|it| it.unwrap().path()).collect();
        inside.sort();
        inside.iter().for_each(|path| add_to_checksum(path, checksum));
    } else if path.extension().is_some_and(|it| it == "save" || it == "txt" || it == "xml") {
        fs::read(path).unwrap().split(|byte| *byte == b'\r').for_each(|it| checksum.update(it));
    }
}

#[test]
fn the_samples_of_format_1_are_never_rewritten() {
    let mut checksum = crc32fast::Hasher::new();
    add_to_checksum(&folder_of(1), &mut checksum);
    assert_eq!(checksum.finalize(), 3_932_503_468, "they stand for players' saves; restore them");
}
