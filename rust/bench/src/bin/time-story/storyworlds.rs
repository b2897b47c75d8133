//! The storyworlds that are timed. The goal that each one is about is called `measured`.

use wagtongue_story::Files;

/// A storyworld in one file.
pub struct Source(String);

impl Files for Source {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Ok(self.0.clone().into_bytes())
    }
}

/// `actions` sets the size of those that are generated.
pub fn named(name: &str, actions: usize) -> Option<Source> {
    let whole = |body: &str| format!("<storyworld>{body}</storyworld>");
    Some(Source(match name {
        "village" => whole(r#"<include storyworld="village"/>"#),
        "rich" => include_str!("../../../storyworlds/rich.xml").into(),
        "barn" => include_str!("../../../storyworlds/barn.xml").into(),
        "crown" => include_str!("../../../storyworlds/crown.xml").into(),
        "hopeless" => include_str!("../../../storyworlds/hopeless.xml").into(),
        "crafting" => whole(&crafting(actions / 2)),
        "jobs" => whole(&jobs(actions)),
        "chain" => whole(&chain(actions)),
        _ => return None,
    }))
}

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// A quarter of the goods are gathered, the others are made from two earlier ones, and all can be sold.
fn crafting(goods: usize) -> String {
    let raw = (goods / 4).max(3);
    let trade = |good: usize| {
        let earlier = good.clamp(2, 2 * raw);
        let first = (good * 31 + 7) % 101 % earlier;
        let second = (first + 1 + good * 17 % 103 % (earlier - 1)) % earlier;
        let inputs = format!("actor.g{first} -= 1; actor.g{second} -= 1; ");
        let (inputs, price) = match good / raw {
            0 => ("", 1),
            1 => (&inputs[..], 5),
            _ => (&inputs[..], 12),
        };
        let place = good % 10;
        format!(
            r#"<good name="g{good}"/>
            <action name="make{good}" seconds="2" at="p{place}"><does>{inputs}actor.g{good} += 1</does></action>
            <action name="sell{good}" at="p0"><does>actor.g{good} -= 1; actor.gold += {price}</does></action>"#
        )
    };
    each(10, |n| format!(r#"<place id="p{n}" x="{n}0"/><character id="c{n}" home="p0"/>"#))
        + &each(goods, trade)
        + r#"<good name="gold"/>
        <goal name="measured"><wants>actor.gold >= now(actor.gold) + 20</wants></goal>"#
}

/// Every action serves the one goal directly.
fn jobs(actions: usize) -> String {
    each(actions, |n| format!(r#"<action name="job{n}"><does>actor.gold += 1</does></action>"#))
        + r#"<good name="gold"/><character id="ann"/>
        <goal name="measured"><wants>actor.gold >= 30</wants></goal>"#
}

/// Each good is made from the next in four ways, and has a goal of its own.
fn chain(actions: usize) -> String {
    let goods = actions / 4;
    let recipe = |n: usize| {
        let (made, used) = (n / 4, n / 4 + 1);
        format!(
            r#"<action name="make{n}"><does>actor.g{used} -= 1; actor.g{made} += 1</does></action>"#
        )
    };
    let good = |n| {
        format!(r#"<good name="g{n}"/><goal name="want{n}"><wants>actor.g{n} >= 1</wants></goal>"#)
    };
    each(actions, recipe)
        + &each(goods, good)
        + &format!(r#"<good name="g{goods}"/><character id="ann" g{goods}="1"/>"#)
}
