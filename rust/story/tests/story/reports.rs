//! Reports on story health, against worlds whose figures can be worked out by hand.

use std::sync::Arc;

use wagtongue_story::*;

use crate::stage::*;

/// Ann sells to Bob once a day until her three crops are gone. Cid does nothing, and dies on day 4.
const MARKET: &str = r#"
    <good name="crops"/> <good name="gold"/> <flag name="sold"/> <relation name="liking"/> <place id="inn"/>
    <character id="ann" crops="3" place="inn"/>
    <character id="bob" gold="30" place="inn" goals=""><liking with="ann">10</liking></character>
    <character id="cid" goals="" place="inn"/>
    <action name="sell" seconds="24" at="bob"><role name="buyer" is="bob"/><consent>true</consent>
      <does>actor.crops -= 1; buyer.crops += 1; buyer.gold -= 10; actor.gold += 10; actor.sold = true</does>
    </action>
    <action name="juggle"/> <action name="wave" by="player"/>
    <goal name="sell"><wants>actor.sold</wants></goal>
    <upkeep name="dawn" each="character" at="5"><does>self.sold = false; self.alive = self != cid or time &lt; 80</does></upkeep>"#;

fn runs(rules: &Arc<Rules>, seeds: u64, days: u64) -> Vec<Run> {
    let run = |seed| {
        let mut stage = Stage::with_cast(Arc::clone(rules), seed);
        let mut observer = Observer::new(&stage);
        while stage.world().tick() < days * rules.clock.ticks_per_day && stage.ending().is_none() {
            stage.tick();
            observer.watch(&mut stage);
        }
        observer.finish(&stage)
    };
    (1..=seeds).map(run).collect()
}

fn report(declarations: &str, seeds: u64, days: u64) -> Report {
    let rules = Arc::new(load(declarations).unwrap_or_else(|problems| panic!("{problems}")));
    Report::of(&rules, &runs(&rules, seeds, days))
}

#[test]
fn every_storyworld_gets_its_survival_trade_wealth_and_idle_time() {
    let report = report(MARKET, 2, 5);
    let curve = |name: &str| Vec::from_iter(report.curves[name].iter().map(|point| point.mean));
    assert_eq!(curve("trades"), [1.0, 1.0, 1.0, 0.0, 0.0]);
    assert_eq!(curve("survivors"), [3.0, 3.0, 3.0, 3.0, 2.0, 2.0]);
    assert_eq!(report.figures["spread.gold"].mean, 0.5);
    // One of three works for a tenth of the day.
    assert!((curve("idle_share")[0] - (1.0 - 0.1 / 3.0)).abs() < 0.001);
    assert_eq!(
        [&report.tallies["relation.liking"]["5"], &report.tallies["relation.liking"]["10"]],
        [&2.0; 2]
    );
    assert_eq!(
        (report.distinct_stories, &report.unused_actions[..]),
        (1, &["juggle".to_owned()][..])
    );
}

#[test]
fn each_form_of_measure_is_taken_as_documented() {
    for (measure, expected) in [
        (r#"each="character">self.alive</measure>"#, 2.0),
        (r#"each="character" where="self.alive" take="mean">self.gold</measure>"#, 15.0),
        (r#"each="character" take="max">self.crops</measure>"#, 3.0),
        (r#"each="character" toward="character">liking(self, other)</measure>"#, 35.0),
        (r#">bob.crops</measure>"#, 3.0),
        (r#"on="did" to="sell">actor.gold > 10</measure>"#, 2.0),
        (r#"on="did" to="sell" last-days="3"/>"#, 1.0),
        (r#"on="did" to="sell" take="days_without"/>"#, 2.0),
        (r#"on="did" except="go" take="days_without" each="character"/>"#, 2.0 + 5.0 + 3.0),
        (r#"figure="unused_actions"/>"#, 1.0),
    ] {
        let report = report(&format!(r#"{MARKET}<measure name="it" {measure}"#), 1, 5);
        assert_eq!(report.measures[0].values.unwrap().mean, expected, "{measure}");
    }
}

const LUCK: &str = r#"<good name="gold"/> <trait name="zeal"/> <trait name="height"/> <place id="inn"/>
    <character id="ann" gold="0..1" place="inn"/> <character id="bob" place="inn"/>
    <action name="toil" seconds="9"/> <action name="rest" seconds="9"/>
    <goal name="toil" action="toil" priority="whim(1) + ann.zeal / 10"/>
    <goal name="rest" action="rest" priority="whim(2) + 0.5"/>"#;

#[test]
fn a_measure_is_healthy_when_enough_runs_are_in_range() {
    let verdict = |share| {
        report(
            &format!(r#"{LUCK}<measure name="luck" min="1" share="{share}">ann.gold</measure>"#),
            20,
            1,
        )
    };
    let (lenient, strict) = (verdict(0.2), verdict(0.9));
    assert!(lenient.healthy && !strict.healthy);
    let Verdict { share, values, seeds_out_of_range, .. } = &strict.measures[0];
    assert_eq!(*share, values.unwrap().mean);
    assert!(
        Stage::with_cast(load(LUCK).unwrap().into(), seeds_out_of_range[0]).holds("ann.gold == 0")
    );
}

#[test]
fn a_comparison_tells_a_trait_that_matters_from_one_that_does_not() {
    let compare = |name| {
        let (before, mut after) = (Arc::new(load(LUCK).unwrap()), load(LUCK).unwrap());
        let mut sheet = Sheet::default();
        sheet.set(name, "10", "test");
        after.amend(after.declared.find("ann").unwrap(), &sheet).unwrap();
        Comparison::of(
            &before,
            [&runs(&before, 12, 1), &runs(&after.into(), 12, 1)],
            name,
            &["ann"],
        )
        .everyone_else
    };
    let (zeal, height) = (compare("zeal"), compare("height"));
    assert!(zeal.p < 0.01 && zeal.by_setting > zeal.by_seed, "{zeal:?}");
    assert!(height.p == 1.0 && height.by_setting == 0.0 && height.by_seed > 0.0, "{height:?}");
}

#[test]
fn a_story_with_endings_is_charted_from_its_start_to_its_end() {
    let rules = Arc::new(Rules::load("red-riding-hood", &NoFiles).unwrap());
    let report = Report::of(&rules, &runs(&rules, 20, 1));
    assert_eq!(report.tallies["endings"].values().sum::<f64>(), 20.0);
    let tension = &report.curves["measure.tension"];
    assert!(
        !report.by_day
            && report.distinct_stories > 1
            && tension[0].max == 0.0
            && tension[20].min > 0.0
    );
}
