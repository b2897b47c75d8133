//! Kinds of item as values, and actions that take no time.

use wagtongue_story::*;

use crate::stage::*;

fn market(rules: &str) -> Stage {
    let kinds: String =
        (0..300).map(|n| format!(r#"<object id="kind{n}" type="kind" price="{n}"/>"#)).collect();
    let mut stage = Stage::new(&format!(
        r#"<include library="stock"/><type name="fruit" is="kind"/><trait name="joy"/>{kinds}
        <object id="plum" name="a plum" type="fruit"/><object id="pear" type="fruit"/>
        <place id="here"/><place id="there" x="90"/>
        <character id="hero" name="Hal" type="player" place="here" stock="plum 3, kind7"/>
        <character id="ann" name="Ann" place="there" taste="fruit 1, plum -2"/>
        <character id="bob" name="Bob" place="there" stock="kind299 2"/>{rules}"#
    ));
    stage.add_player();
    stage
}

fn give(stage: &mut Stage, item: &str, amount: Option<Value>) -> Result<EventId, Rejected> {
    let (hero, roles) = (stage.id("hero"), [("item", stage.id(item)), ("to", stage.id("ann"))]);
    stage.perform_now(hero, "give", &roles, amount)
}

#[test]
fn a_list_gives_stacks_and_tastes_by_id_or_by_tag() {
    let stage = market("");
    assert!(
        stage.holds("taste(ann, pear) == 1 and taste(ann, plum) == -2 and taste(ann, kind1) == 0")
    );
    assert_eq!(
        stage.number("sum(k in kind where stock(hero, k) > 0, stock(hero, k) * (k.price + 1))"),
        11.0
    );
}

#[test]
fn an_instant_action_takes_no_tick_and_still_checks_its_needs() {
    let mut stage = market("");
    give(&mut stage, "plum", Some(2 * ONE)).unwrap();
    assert!(stage.holds("stock(hero, plum) == 1 and stock(ann, plum) == 2 and time == 0"));
    assert_eq!(give(&mut stage, "pear", None), Err(Rejected::NotNow("Hal had none".into())));
    assert!(matches!(give(&mut stage, "plum", Some(2 * ONE)), Err(Rejected::NotNow(_))));
    assert!(matches!(give(&mut stage, "plum", Some(-ONE)), Err(Rejected::Mistaken(_))));
    assert_eq!(stage.run(0).events()[0]["roles"], serde_json::json!({"item": "plum", "to": "ann"}));
}

#[test]
fn an_instant_action_can_be_refused() {
    let mut stage = market(
        r#"<action name="offer" refines="give"><consent>taste(to, item) >= 0</consent></action>"#,
    );
    let (hero, roles) = (stage.id("hero"), [("item", stage.id("plum")), ("to", stage.id("ann"))]);
    assert!(stage.perform_now(hero, "offer", &roles, None).is_err());
    assert_eq!(stage.run(0).count(EventKind::Refused), 1);
    assert!(stage.holds("stock(hero, plum) == 3"));
}

#[test]
fn a_planner_finds_the_one_kind_among_three_hundred() {
    let mut stage = market(
        r#"<goal name="treat" by="bob"><wants>any(k in kind where stock(ann, k) > 1)</wants></goal>"#,
    );
    assert!(stage.run(HOUR).holds("stock(ann, kind299) == 2"));
}

#[test]
fn reactions_news_and_arcs_use_all_of_an_actions_roles() {
    let mut stage = market(
        r#"<reaction to="give" who="target"><does>self.joy += taste(self, item)</does></reaction>
        <news name="gift" about="give"><says>{actor} gave {item} to {target}</says></news>
        <arc name="regift">
          <role name="one"/><role name="other"/><role name="present" type="kind"/>
          <event to="give" target="one" item="present"/>
          <event to="give" actor="one" target="other" item="present"/>
          <says>{other} ended up with {present}.</says>
        </arc>"#,
    );
    stage.set("hero.place", "there");
    give(&mut stage, "plum", None).unwrap();
    assert!(stage.holds("ann.joy == 3"));
    assert_eq!(stage.beliefs("bob"), ["Hal gave a plum to Ann"]);
    let (ann, roles) = (stage.id("ann"), [("item", stage.id("plum")), ("to", stage.id("bob"))]);
    stage.perform_now(ann, "give", &roles, None).unwrap();
    assert_eq!(stage.run(0).story().last().unwrap(), "Bob ended up with a plum.");
}

#[test]
fn news_of_the_items_librarys_give_names_the_item() {
    load(r#"<include library="items"/><news name="gift" about="give"><says>{actor} gave {item} to {target}</says></news>"#).unwrap();
}

#[test]
fn a_menu_lists_each_kind_that_could_be_given() {
    let stage = market("");
    let choices = stage.choices(stage.id("hero"), Some(stage.id("ann")));
    let labels = Vec::from_iter(choices.iter().map(|it| stage.label(it)));
    assert_eq!(labels, ["give kind7 to Ann", "give a plum to Ann"]);
}

const FAR_GIFT: &str = r#"<include library="stock"/> <relation name="liking" default="0"/>
    <object id="eel" name="eel" type="kind"/>
    <character id="wren" name="Wren" stock="eel 2"/> <character id="kit" name="Kit" x="300"/>
    <news name="gift" about="give"><says>{actor} gave {item:a} to {to}</says></news>
    <reaction on="believed" to="gift"><does>liking(self, actor) += 1</does></reaction>"#;

fn give_from_afar(more: &str) -> Stage {
    let mut stage = Stage::new(&format!("{FAR_GIFT}{more}"));
    let [wren, kit, eel] = ["wren", "kit", "eel"].map(|key| stage.id(key));
    stage.perform_now(wren, "give", &[("item", eel), ("to", kit)], None).unwrap();
    stage.run(1);
    stage
}

#[test]
fn a_gift_that_the_game_hands_over_is_seen_by_its_receiver_at_any_distance() {
    let stage = give_from_afar("");
    assert!(stage.holds("liking(kit, wren) == 1"));
    assert_eq!(stage.story()[0], "Wren gave an eel to Kit.");
}

#[test]
fn an_item_that_nobody_saw_takes_no_article() {
    let unseen = r#"<news name="gift" about="give" replaces="true">
        <noticed>false</noticed><says>{actor} gave {item:a} away</says></news>"#;
    assert_eq!(give_from_afar(unseen).story()[1], "Kit found that someone gave something away.");
}

#[test]
fn a_bark_can_name_the_roles_of_an_action_and_of_its_news() {
    for prompt in [r#"on="did" to="give" who="target""#, r#"on="saw" to="gift""#] {
        let bark = format!(r#"<bark name="moan" {prompt}><says>Not {{item:a}}!</says></bark>"#);
        let stage = give_from_afar(&bark);
        let said = stage.notices.iter().filter_map(|notice| match notice {
            Notice::Barked(it) => Some(stage.world().speech(&it.phrase, it.speaker, it.listener)),
            _ => None,
        });
        assert_eq!(said.collect::<Vec<_>>(), ["Not an eel!"], "{prompt}");
    }
}

#[test]
fn a_counted_kind_takes_an_article_though_its_name_has_a_capital() {
    let mut stage = Stage::new(
        r#"<include library="stock"/> <object id="egg" name="Egg" type="kind"/>
        <character id="ann" name="Ann" stock="egg"/> <character id="bob" name="Bob" goals=""/>
        <goal name="treat" action="give"/>"#,
    );
    assert!(stage.run(HOUR).story()[0].ends_with("Ann gave an Egg to Bob."));
}

const SWEETSHOP: &str = r#"<include library="stock"/> <good name="pennies"/> <place id="shop"/>
    <object id="toffee" type="kind" price="2"/> <object id="kipper" type="kind" price="1"/>
    <character id="lou" name="Lou" home="shop" pennies="10"/> <character id="jun" name="Jun" home="shop"/>
    <character id="ida" name="Ida" home="shop" taste="toffee 2, kipper -2"/>
    <action name="buy" at="shop">
      <role name="item" type="kind"/><does>actor.pennies -= item.price; stock(actor, item) += 1</does>
    </action>"#;

fn treating(item: &str, more: &str) -> Stage {
    let goal =
        format!(r#"<goal name="treat" by="lou"><wants>stock(ida, {item}) >= 1</wants></goal>"#);
    let mut stage = Stage::new(&format!("{SWEETSHOP}{goal}{more}"));
    stage.run(20 * SECOND);
    stage
}

#[test]
fn whoever_wants_another_to_have_something_buys_it_and_gives_it() {
    assert!(treating("toffee", "").holds("stock(ida, toffee) == 1 and lou.pennies == 8"));
}

#[test]
fn an_event_makes_the_first_news_whose_condition_holds_or_none() {
    let insult = r#"<news name="insult" about="give">
        <when>taste(target, item) &lt; 0</when><says>{actor} insulted {target}</says></news>"#;
    let gift = r#"<news name="gift" about="give"><says>{actor} treated {target}</says></news>"#;
    let told = |stage: Stage| {
        let story = stage.story().join("\n");
        ["insulted", "treated"].map(|words| story.contains(&format!("Jun saw that Lou {words}")))
    };
    assert_eq!(told(treating("kipper", insult)), [true, false]);
    assert_eq!(told(treating("toffee", insult)), [false, false]);
    assert_eq!(told(treating("kipper", &format!("{insult}{gift}"))), [true, false]);
    assert_eq!(told(treating("toffee", &format!("{insult}{gift}"))), [false, true]);
}

#[test]
fn none_of_a_thing_is_no_gift() {
    let mut stage = Stage::new(SWEETSHOP);
    let [lou, ida, toffee] = ["lou", "ida", "toffee"].map(|key| stage.id(key));
    stage.set("lou.stock.toffee", "1");
    let roles = [("item", toffee), ("to", ida)];
    assert!(stage.perform_now(lou, "give", &roles, Some(0)).is_err());
    assert!(stage.perform_now(lou, "give", &roles, Some(ONE)).is_ok());
}
