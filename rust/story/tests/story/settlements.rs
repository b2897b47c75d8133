//! Filling a village, and tiling a larger cast into its neighbours.

use std::collections::BTreeSet;
use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::{DAY, FARM, HOUR, Stage, VILLAGE};

fn populated(total: usize) -> Stage {
    let mut stage = Stage::village(1);
    stage.populate(total).unwrap();
    stage
}

fn deserted() -> Stage {
    Stage::of(Simulation::new(Arc::clone(&VILLAGE), 1).unwrap())
}

fn residents(stage: &Stage, of: &str, settlement: usize) -> Vec<EntityId> {
    stage.world().residents(stage.rules().types.find(of).unwrap(), settlement).to_vec()
}

fn holds(stage: &Stage, expression: &str, who: EntityId) -> bool {
    stage.evaluate(expression, who).unwrap().0 != 0
}

#[test]
fn a_cast_is_spread_evenly_over_as_few_villages_as_will_hold_it() {
    for (total, expected) in
        [(10, vec![10]), (20, vec![20]), (21, vec![11, 10]), (59, vec![20, 20, 19])]
    {
        let stage = populated(total);
        let sizes = (0..stage.world().settlement_count())
            .map(|it| residents(&stage, "character", it).len());
        assert_eq!(Vec::from_iter(sizes), expected);
    }
}

#[test]
fn populating_again_adds_only_those_who_are_missing() {
    let mut stage = populated(30);
    stage.add_player();
    assert_eq!([30, 5, 47].map(|total| stage.populate(total).unwrap().len()), [0, 0, 17]);
    assert_eq!(stage.population(), 47);
}

#[test]
fn every_village_has_each_trade_and_its_own_places_and_land() {
    let mut without_cast = deserted();
    without_cast.populate(100).unwrap();
    for stage in [populated(21), populated(100), without_cast] {
        for village in 0..stage.world().settlement_count() {
            for trade in ["grocer", "smith", "baron", "lawman", "woodsman", "drinker"] {
                assert!((1..=2).contains(&residents(&stage, trade, village).len()), "{trade}");
            }
            let (farmers, plots) =
                (residents(&stage, "farmer", village), residents(&stage, "plot", village));
            assert!(
                farmers.len() >= 4 && farmers.iter().all(|&it| holds(&stage, "self.land >= 2", it))
            );
            assert_eq!(plots.len(), 48);
            assert!(plots.iter().all(|&it| holds(&stage, "distance(self.owner, square) < 50", it)));
            let baron = residents(&stage, "baron", village)[0];
            assert!(holds(
                &stage,
                "self == land_baron and self.home == manor and self.land > 5",
                baron
            ));
        }
    }
}

#[test]
fn settlers_have_names_homes_and_friends_in_their_own_village() {
    let stage = populated(60);
    let (world, friendship) = (stage.world(), VILLAGE.properties.find("friendship").unwrap());
    for village in 1..3 {
        let folk = residents(&stage, "character", village);
        assert_eq!(BTreeSet::from_iter(folk.iter().map(|&it| world.name(it))).len(), 20);
        for &who in &folk {
            assert_eq!(world.settlement_of(world.link(who, PropertyId::HOME)), village);
            let mut ties = world.entity(who).unwrap().relations();
            assert!(ties.any(|(relation, _, value)| relation == friendship && value >= 6 * ONE));
            assert!(world.entity(who).unwrap().relations().all(|(_, to, _)| folk.contains(&to)));
        }
    }
}

#[test]
fn villagers_keep_to_their_own_village_and_are_as_busy_in_a_large_cast() {
    let [few, many] = [40, 200].map(|total| {
        let mut stage = populated(total);
        stage.run(DAY);
        let world = stage.world();
        for event in stage.happenings() {
            let parties =
                [event.actor, event.target, event.place].into_iter().filter_map(EntityId::some);
            let villages = BTreeSet::from_iter(parties.map(|it| world.settlement_of(it)));
            assert_eq!(villages.len(), 1, "{}", world.sentence(&event.phrase));
        }
        let counts = [
            stage.count(EventKind::Did),
            stage.did("work").len(),
            stage.statistics().plans as usize,
        ];
        counts.map(|count| count as f64 / total as f64)
    });
    for (few, many) in few.into_iter().zip(many) {
        assert!(few > 0.5 && (0.8..1.25).contains(&(many / few)), "{few} and {many}");
    }
}

#[test]
fn generated_villagers_use_the_abilities_that_they_drew_and_the_cast_has_none() {
    let mut stage = populated(40);
    stage.run(2 * DAY);
    let pool = &VILLAGE.abilities.as_ref().unwrap().pool;
    let uses = |(action, _): &(ActionId, _)| stage.did(VILLAGE.actions.name(*action));
    assert!(pool.iter().filter(|it| !uses(it).is_empty()).count() >= 6);
    assert!(pool.iter().flat_map(uses).all(|event| VILLAGE.declared.get(event.actor).is_none()));
}

#[test]
fn bare_newcomers_found_a_village_when_theirs_is_full_unless_they_stay_put() {
    for (stays_put, villages) in [(false, 3), (true, 1)] {
        let mut stage = deserted();
        let bare = Newcomer { stays_put, ..Newcomer::new(TypeId::CHARACTER, None) };
        assert!((0..45).all(|_| stage.join(&bare).is_ok()));
        assert_eq!(stage.world().settlement_count(), villages);
    }
}

#[test]
fn a_post_that_falls_vacant_goes_to_the_next_newcomer_with_its_land() {
    let mut stage = populated(40);
    let baron = residents(&stage, "baron", 1)[0];
    let land = stage.evaluate("self.land", baron).unwrap();
    let first_barons = stage.number("land_baron.land");
    stage.remove(baron).unwrap();
    assert_eq!(stage.number("land_baron.land"), first_barons);
    let heir = stage.join(&Newcomer::new(TypeId::CHARACTER, None)).unwrap();
    assert_eq!(
        (stage.evaluate("self.land", heir).unwrap(), stage.world().settlement_count()),
        (land, 2)
    );
}

#[test]
fn for_a_player_a_rule_names_the_places_of_the_village_where_it_stands() {
    let mut stage = populated(40);
    let (player, far_square) = (stage.add_player(), stage.id("square_2"));
    assert_eq!(stage.evaluate("square", player).unwrap().0, stage.id("square").value());
    let there = stage.world().position(far_square);
    stage.locate(player, there);
    assert_eq!(stage.evaluate("square", player).unwrap().0, far_square.value());
}

#[test]
fn a_tiled_story_goes_on_alike_from_a_snapshot() {
    let mut stage = populated(45);
    stage.run(3 * HOUR).notices.clear();
    let saved = serde_json::from_str(&serde_json::to_string(&stage.snapshot()).unwrap()).unwrap();
    let mut restored = Stage::of(Simulation::restore(saved, Arc::clone(&VILLAGE)));
    for stage in [&mut stage, &mut restored] {
        stage.populate(70).unwrap();
        stage.run(3 * HOUR);
    }
    assert_eq!(stage.events(), restored.events());
}

#[test]
fn objects_and_links_between_places_are_copied_too() {
    let mut stage = Stage::new(&format!(
        r#"{FARM} <link name="leads_to" of="place" to="place"/> <place id="gate" leads_to="yard"/>
        <place id="yard" x="5"/> <object id="cart" place="yard"/>
        <stereotype name="hand" share="1" home="cottage"/> <settlement size="2"/>"#
    ));
    let last = *stage.populate(5).unwrap().last().unwrap();
    assert_eq!(stage.world().key(stage.world().link(last, PropertyId::HOME)), "cottage_3");
    assert!(holds(
        &stage,
        "gate.leads_to == yard and cart.place == yard and distance(self, cart) == 5",
        last
    ));
}

#[test]
fn a_cast_that_cannot_be_made_is_refused_with_the_reason() {
    let refusal = |mut stage: Stage, total| stage.populate(total).unwrap_err().to_string();
    assert!(refusal(Stage::new(FARM), 1).contains("give a <stereotype> a `share`"));
    assert!(refusal(deserted(), MOST_POPULATION + 1).contains("at most 100000"));
}

#[test]
fn a_copied_place_shares_the_translation_of_its_name() {
    let mut stage = populated(40);
    stage.translate("fr", &[("name.shop", "la boutique")]);
    assert_eq!(stage.world().name(stage.id("shop_2")), "la boutique");
}
