//! Writes the samples of the present format, for `cargo xtask sample-saves`. They are small, since
//! they are written afresh at each change until the format is released.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use wagtongue_story::*;

use crate::sample_saves::{LATEST_RELEASED, rules_of, storyworld_of, summary};
use crate::saves::save;
use crate::shape;
use crate::stage::*;

type Moment = fn(&mut Stage);

/// Each is saved a second after this.
const MOMENTS: [(&str, Moment); 4] = [
    ("farm-mid-walk", |stage| _ = stage.await_step("ann", "go")),
    ("market-mid-errand", |stage| _ = stage.await_step("fay", "go")),
    ("wolves-mid-quest", |stage| {
        let (player, ann) = (stage.add_player(), stage.id("ann"));
        let quest = stage.offer_quest(ann, player, "pelts", &[]).unwrap();
        stage.accept_quest(quest.id).unwrap();
        stage.perform(player, "hunt", &[]).unwrap();
        stage.run(3 * SECOND).perform(player, "hunt", &[]).unwrap();
    }),
    ("kitchen-mid-task", |stage| {
        stage.run_until(DAY, |stage| stage.holds("ann.place == well"));
        stage.await_step("ann", "boil");
    }),
];

/// `root` has a folder for each format. The storyworlds come from that of the latest released.
pub fn write_samples(root: &Path, may_replace: bool) {
    let [released, folder] =
        [LATEST_RELEASED, SAVE_FORMAT].map(|format| root.join(format!("format-{format}")));
    assert_ne!(folder, released, "a released format keeps its samples; raise SAVE_FORMAT");
    if folder.exists() {
        assert!(may_replace, "format {SAVE_FORMAT} has samples; raise SAVE_FORMAT, or see --help");
        fs::remove_dir_all(&folder).unwrap();
    }
    for (name, reach) in MOMENTS {
        let world = storyworld_of(name);
        let file = format!("{world}/{world}.xml");
        fs::create_dir_all(folder.join(world)).unwrap();
        fs::copy(released.join(&file), folder.join(&file)).unwrap();
        let mut stage = Stage::with_cast(Arc::new(rules_of(&folder, name)), 1);
        reach(&mut stage);
        stage.run(SECOND);
        fs::write(folder.join(format!("{name}.save")), save(&stage)).unwrap();
        fs::write(folder.join(format!("{name}.txt")), summary(&stage).join("\n") + "\n").unwrap();
    }
    fs::write(folder.join("full-shape.txt"), shape::trace::<SaveContents>().shape).unwrap();
}
