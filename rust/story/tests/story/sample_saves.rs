//! Saves of every format, which must load for ever. `cargo xtask sample-saves` writes those of the
//! present one.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde_reflection::{Error, Samples, Tracer, TracerConfig};
use wagtongue_story::*;

use crate::invariants::play;
use crate::saves::save;
use crate::stage::*;

/// Between them they have gossip, errands, quests and task networks.
const SAMPLED: [&str; 2] = ["village", "sitcom"];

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

fn folder_of(format: u32) -> PathBuf {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves");
        if let Ok(mode) = std::env::var("WAGTONGUE_SAMPLE_SAVES") {
            write_samples(&root.join(format!("format-{SAVE_FORMAT}")), mode == "replace");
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
    let deed =
        |deed: &Deed| rules.actions.name(deed.action).to_owned() + &cast(&mut deed.roles(rules));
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
        simulation
            .step_of(id)
            .inspect(|step| add(format!("does {} until {}", deed(&step.deed), step.ends)));
        let Some(mind) = simulation.mind(id) else { continue };
        if let Some(intention) = &mind.intention {
            let aim = intention.aim.iter();
            aim.for_each(|aim| {
                add(format!("wants {}{}", rules.goals.name(aim.goal), cast(&mut aim.roles(rules))))
            });
            intention.plan.iter().for_each(|step| add(format!("plans {}", deed(step))));
        }
        for &other in world.all(TypeId::THING) {
            let private = rules
                .properties
                .iter()
                .filter(|(_, row)| row.assumed.is_some() && world.is(other, row.owner));
            for (property, row) in private {
                let believed = mind.believed(world, Fact::of(other, property));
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

/// Every field and variant that a save can hold, whether or not the samples happen to use it.
fn shape() -> String {
    let mut enums = Vec::<String>::new();
    loop {
        let (mut tracer, samples) = (Tracer::new(TracerConfig::default()), Samples::new());
        // The tracer tries one more variant of an enum each time that it is reminded of it.
        for _ in 0..200 {
            enums.iter().for_each(|name| _ = tracer.check_incomplete_enum(name));
            tracer.trace_type_once::<(Snapshot, Scene)>(&samples).unwrap();
        }
        match tracer.registry() {
            Ok(types) => {
                let line = |(name, form)| format!("{name} {}\n", serde_json::json!(form));
                return types.into_iter().map(line).collect();
            }
            Err(Error::MissingVariants(more)) if more.iter().any(|it| !enums.contains(it)) => {
                enums.extend(more);
            }
            Err(error) => panic!("{error}"),
        }
    }
}

fn copy_xml(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        let copy = to.join(path.file_name().unwrap());
        if path.is_dir() {
            copy_xml(&path, &copy);
        } else if path.extension().is_some_and(|extension| extension == "xml") {
            fs::copy(path, copy).unwrap();
        }
    }
}

fn write_samples(folder: &Path, may_replace: bool) {
    if folder.exists() {
        assert!(may_replace, "format {SAVE_FORMAT} has samples; raise SAVE_FORMAT, or see --help");
        fs::remove_dir_all(folder).unwrap();
    }
    for name in SAMPLED {
        copy_xml(&storyworlds().join(name), &folder.join(name));
        let mut stage = Stage::with_cast(Arc::new(Rules::load(name, &NoFiles).unwrap()), 1);
        if name == "village" {
            stage.add_player();
            let has_quest = |_| {
                play(&mut stage, HOUR).len() > 1
                    && stage.world().tick() > DAY
                    && !stage.quests().is_empty()
            };
            assert!((0..24 * 10).any(has_quest), "no quest was open");
        }
        stage.run(3 * SECOND);
        fs::write(folder.join(format!("{name}.save")), save(&stage)).unwrap();
        fs::write(folder.join(format!("{name}.txt")), summary(&stage).join("\n") + "\n").unwrap();
    }
    fs::write(folder.join("shape.txt"), shape()).unwrap();
}

#[test]
fn the_samples_of_every_format_load_whole_and_play_on() {
    for (format, name) in (1..=SAVE_FORMAT).flat_map(|format| SAMPLED.map(|name| (format, name))) {
        let files = Folder(folder_of(format), None);
        let rules = Rules::load(&format!("{name}/{name}.xml"), &files)
            .unwrap_or_else(|why| panic!("{why}"));
        let loaded =
            Simulation::load(&files.read(&format!("{name}.save")).unwrap(), Arc::new(rules));
        let Loaded { simulation, report, .. } =
            loaded.unwrap_or_else(|why| panic!("{name}: {why}"));
        assert_eq!(report, [""; 0], "format {format}");
        let held = summary(&simulation);
        for line in fs::read_to_string(files.0.join(format!("{name}.txt"))).unwrap().lines() {
            assert!(held.iter().any(|held| held == line), "format {format} lost `{line}`");
        }
        assert!(Stage::of(simulation).run(DAY).count(EventKind::Did) > 0, "{name} stood still");
    }
}

#[test]
fn the_saved_shape_changes_only_with_a_new_format() {
    let (pinned, now) =
        (fs::read_to_string(folder_of(SAVE_FORMAT).join("shape.txt")).unwrap(), shape());
    let missing_from = |these: &str, those: &str| -> Vec<String> {
        these
            .lines()
            .filter(|line| !those.lines().any(|other| other == *line))
            .map(Into::into)
            .collect()
    };
    let changed = [missing_from(&pinned, &now), missing_from(&now, &pinned)].concat();
    assert!(
        changed.is_empty(),
        "what is saved has changed:\n{}\n\nIf format {SAVE_FORMAT} has never been released, run \
         `cargo xtask sample-saves --replace`. Otherwise follow \"Changing the format\" in docs/saves.md.",
        changed.join("\n")
    );
}
