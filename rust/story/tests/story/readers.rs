//! What must hold of each reader, whatever it is given: no panic, and what is accepted can be used.
//! The fuzzer and the seeded tests both call these.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use ciborium::Value as Cbor;
use wagtongue_plan::{PddlFile, goap, graphplan, read_pddl};
use wagtongue_story::*;

/// Returns whether the input was accepted.
pub type Reader = fn(&[u8]) -> bool;

pub const READERS: [(&str, Reader); 5] = [
    ("expression", expression),
    ("xml", xml),
    ("pddl", pddl),
    ("save", save),
    ("forged-save", forged_save),
];

fn story(name: &str, ticks: u64) -> Simulation {
    let mut story = Simulation::new(Arc::new(Rules::load(name, &NoFiles).unwrap()), 1).unwrap();
    story.join_cast().unwrap();
    (0..ticks).for_each(|_| story.tick());
    story
}

/// Plays on, and puts everything into words, as a host would.
fn play(story: &mut Simulation, ticks: u64) {
    for _ in 0..ticks {
        story.tick();
    }
    for event in story.recent_events().rev().take(50) {
        story.world().record(event);
    }
    for &who in story.world().all(TypeId::CHARACTER).iter().take(4) {
        let _ = story.explain(who);
    }
}

fn expression(bytes: &[u8]) -> bool {
    static VILLAGE: LazyLock<Simulation> = LazyLock::new(|| story("village", 0));
    let farmer = VILLAGE.world().find("farmer1").unwrap();
    VILLAGE.evaluate(&String::from_utf8_lossy(bytes), farmer).is_ok()
}

/// The bytes are tried as a storyworld, as a character file and as a script.
fn xml(bytes: &[u8]) -> bool {
    static SITCOM: LazyLock<Simulation> = LazyLock::new(|| story("sitcom", 0));
    let files = BTreeMap::from([("a.xml", bytes)]);
    let _ = Script::read("a.xml", &files).and_then(|script| SITCOM.cues(&script));
    let started = Document::read("a.xml", &files).and_then(|document| match document {
        Document::Storyworld(storyworld) => {
            let mut story = Simulation::new(Arc::new(Rules::compile(storyworld)?), 1)?;
            story.join_cast().map(|()| story)
        }
        Document::Character(sheet) => {
            let mut story = Simulation::new(Arc::clone(SAVED[1].rules()), 1)?;
            let newcomer = Newcomer { sheet: *sheet, ..Newcomer::new(TypeId::CHARACTER, None) };
            story.join(&newcomer).map(|_| story)
        }
    });
    let Ok(mut story) = started else { return false };
    play(&mut story, 40);
    let saved = story.save(&Scene::default()).unwrap();
    Simulation::load(&saved, Arc::clone(story.rules())).unwrap().report.is_empty()
}

/// The bytes are a domain, a `|` and a problem.
fn pddl(bytes: &[u8]) -> bool {
    let mut files = bytes.splitn(2, |byte| *byte == b'|');
    let [domain, problem] = ["domain", "problem"]
        .map(|name| PddlFile { name, bytes: files.next().unwrap_or_default() });
    let Ok(read) = read_pddl(domain, problem) else { return false };
    goap(&read.task, 200);
    graphplan(&read.task, 2000, 1).is_ok()
}

static SAVED: LazyLock<[Simulation; 2]> =
    LazyLock::new(|| [story("sitcom", 45), story("village", 300)]);

/// The uncompressed contents of a save.
pub fn contents_of(save: &[u8]) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec(&save[20..save.len() - 4]).unwrap()
}

/// Wraps contents as docs/saves.md describes, so that they get past the checksum.
pub fn sealed(format: u32, contents: &[u8], claimed_length: usize) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(contents, 0);
    let header = [format, packed.len() as u32, claimed_length as u32].map(u32::to_le_bytes);
    let mut save = [b"WAGTSAVE", header.as_flattened(), &packed].concat();
    save.extend(crc32fast::hash(&save).to_le_bytes());
    save
}

/// A sound save, to make forgeries of.
pub struct Original {
    format: u32,
    rules: Arc<Rules>,
    /// As a tree, whatever the format.
    pub contents: Cbor,
}

/// The sitcom and the village, in format 1 and then in the present format. The inputs in
/// `tests/found` edit by position, so only those of format 1 always get the same edit.
pub static ORIGINALS: LazyLock<[[Original; 2]; 2]> = LazyLock::new(|| {
    let original = |format, rules, save: Vec<u8>| {
        let bytes = contents_of(&save);
        let contents = match format {
            1 => ciborium::from_reader(&bytes[..]).unwrap(),
            _ => Cbor::serialized(&postcard::from_bytes::<SaveContents>(&bytes).unwrap()).unwrap(),
        };
        Original { format, rules, contents }
    };
    let released = ["sitcom", "village"].map(|name| {
        let rules = Rules::load(&format!("{name}/{name}.xml"), &Format1).unwrap();
        original(1, Arc::new(rules), Format1.read(&format!("{name}-to-forge.save")).unwrap())
    });
    let present = SAVED.each_ref().map(|story| {
        original(SAVE_FORMAT, Arc::clone(story.rules()), story.save(&Scene::default()).unwrap())
    });
    [released, present]
});

/// The folder of format 1's samples.
struct Format1;

impl Files for Format1 {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        // The fuzzer is a package of its own, in another folder.
        let above = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
        let mut folders = above.map(|root| root.join("rust/story/tests/saves/format-1"));
        let folder = folders.find(|folder| folder.is_dir()).unwrap();
        fs::read(folder.join(path)).map_err(|error| error.to_string())
    }
}

impl Original {
    /// Loads other contents in place of its own, and plays on.
    pub fn load(&self, contents: &[u8]) -> Result<(), SaveError> {
        let save = sealed(self.format, contents, contents.len());
        let mut simulation = Simulation::load(&save, Arc::clone(&self.rules))?.simulation;
        simulation.forget_scripts();
        play(&mut simulation, 100);
        Ok(())
    }

    /// Gives nothing if the format has no way to say it.
    pub fn encoded(&self, contents: &Cbor) -> Option<Vec<u8>> {
        if self.format > 1 {
            return postcard::to_stdvec(&contents.deserialized::<SaveContents>().ok()?).ok();
        }
        let mut bytes = Vec::new();
        ciborium::into_writer(contents, &mut bytes).unwrap();
        Some(bytes)
    }
}

/// The bytes are tried as a whole save, and as the contents of one in each format.
fn save(bytes: &[u8]) -> bool {
    let loads = ORIGINALS.each_ref().map(|[sitcom, _]| sitcom.load(bytes).is_ok());
    Save::open(bytes).is_ok() || loads.contains(&true)
}

fn forged_save(bytes: &[u8]) -> bool {
    !ORIGINALS.each_ref().map(|originals| forge(originals, bytes).is_ok()).contains(&false)
}

/// The first byte picks a save, and each four after it are one edit to its contents. Few changes to
/// the bytes themselves would get as far as the simulation.
pub fn forge(originals: &[Original; 2], bytes: &[u8]) -> Result<(), SaveError> {
    let (first, edits) = bytes.split_first().ok_or(SaveError::NotASave)?;
    let original = &originals[usize::from(first % 4 == 0)];
    let mut contents = original.contents.clone();
    for &[a, b, c, how] in edits.as_chunks().0.iter().take(4) {
        edit(&mut contents, u32::from_le_bytes([a, b, c, 0]) as usize, how);
    }
    original.load(&original.encoded(&contents).ok_or(SaveError::NotASave)?)
}

/// Walks down by the digits of `path`, so that a lone counter is as likely a victim as a long list.
fn edit(value: &mut Cbor, path: usize, how: u8) {
    const NUMBERS: [i128; 10] =
        [0, 1, 2, -1, 70, 255, 1 << 32, i64::MIN as i128, i64::MAX as i128, u64::MAX as i128];
    let deeper = |count: usize| (path.wrapping_mul(2_654_435_761) >> 7) % (1 << 24) + path / count;
    let stops_here = how >= 200 && path.is_multiple_of(4);
    match value {
        Cbor::Tag(_, inner) if stops_here => *value = (**inner).clone(),
        Cbor::Tag(_, inner) => edit(inner, deeper(1), how),
        Cbor::Array(items) if !items.is_empty() => {
            let (count, at) = (items.len(), path / 4 % items.len());
            match how % 3 {
                0 if stops_here => drop(items.remove(at)),
                1 if stops_here => items.push(items[at].clone()),
                _ if stops_here => items.swap(0, at),
                _ => edit(&mut items[at], deeper(count), how),
            }
        }
        Cbor::Map(_) if stops_here => *value = Cbor::Null,
        Cbor::Map(fields) if !fields.is_empty() => {
            let count = fields.len();
            edit(&mut fields[path / 4 % count].1, deeper(count), how);
        }
        Cbor::Integer(number) => {
            let near = i128::from(*number) + i128::from(how % 7) - 3;
            let new = if how < 100 { NUMBERS[usize::from(how) % NUMBERS.len()] } else { near };
            *number = new.try_into().unwrap_or(*number);
        }
        Cbor::Bool(flag) => *flag = !*flag,
        Cbor::Text(text) => text.push('x'),
        _ => {}
    }
}

/// Sound inputs to start from.
pub fn seeds(reader: &str) -> Vec<Vec<u8>> {
    let texts: &[&str] = match reader {
        "expression" => &[
            "self.gold * 2.5 / (hour - 5) % 7 >= -abs(sheriff.gold) and not self is place",
            "if(friendship(self, drunk) < 3 || self.home.owner == nobody, whim(day), floor(time))",
            "clamp(distance(self, self.home) * 999999999999, min(1, 2), max(3, 4)) != 0 && true",
        ],
        "xml" => &[
            include_str!("../../../../addons/wagtongue/storyworlds/cake/cake.xml"),
            include_str!("../../../../addons/wagtongue/storyworlds/village/cast/farmer3.xml"),
            include_str!("../../../../godot-project/tests/fixtures/farm.xml"),
            include_str!("../../../../godot-project/tests/fixtures/kitchen.xml"),
            include_str!("../../../../godot-project/tests/fixtures/town.xml"),
            "<?xml version='1.0' encoding='latin1'?><!DOCTYPE a [<!ENTITY n '&#235;'>]>\
             <AGENT><NAME>Zo&n;<![CDATA[<]]><!-- - --></NAME></AGENT>",
        ],
        "pddl" => &[concat!(
            include_str!("../../../plan/tests/planning/fixtures/post-domain.pddl"),
            "|",
            include_str!("../../../plan/tests/planning/fixtures/post-problem.pddl"),
        )],
        "save" => {
            return ORIGINALS
                .iter()
                .map(|[sitcom, _]| sitcom.encoded(&sitcom.contents).unwrap())
                .collect();
        }
        _ => &["\0", "\x01"],
    };
    texts.iter().map(|text| text.as_bytes().to_vec()).collect()
}
