//! Sets up a story and watches it.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock};

use wagtongue_story::*;

pub const SECOND: u64 = 20;
pub const HOUR: u64 = 200;
pub const DAY: u64 = 24 * HOUR;

/// The farmer of the field scenarios, with no cast and no goal.
pub const FARM: &str = r#"
    <type name="store" is="place"/>
    <good name="crops"/> <good name="gold"/>
    <flag name="open" of="store" default="true"/>
    <place id="cottage" x="0" y="0"/> <place id="field" x="20" y="0"/>
    <place id="shop" type="store" x="0" y="20"/>
    <action name="work" seconds="2" at="field"><does>actor.crops += 1</does></action>
    <action name="sell" at="market">
      <role name="market" type="store"/>
      <needs else="it was shut">market.open</needs>
      <does>actor.crops -= 1; actor.gold += 10</does>
    </action>"#;

pub static VILLAGE: LazyLock<Arc<Rules>> =
    LazyLock::new(|| Arc::new(Rules::load("village", &NoFiles).unwrap()));

pub fn load(declarations: &str) -> Result<Rules, Problems> {
    let file = format!("<storyworld>{declarations}</storyworld>");
    Rules::load("farm.xml", &BTreeMap::from([("farm.xml", file)]))
}

pub struct Stage {
    simulation: Simulation,
    pub notices: Vec<Notice>,
}

impl Stage {
    pub fn new(declarations: &str) -> Self {
        let rules = load(declarations).unwrap_or_else(|problems| panic!("{problems}"));
        Self::with_cast(Arc::new(rules), 1)
    }

    pub fn with_cast(rules: Arc<Rules>, seed: u64) -> Self {
        let mut simulation = Simulation::new(rules, seed).unwrap();
        simulation.join_cast().unwrap();
        Self::of(simulation)
    }

    pub fn of(simulation: Simulation) -> Self {
        Self { simulation, notices: Vec::new() }
    }

    pub fn village(seed: u64) -> Self {
        Self::with_cast(Arc::clone(&VILLAGE), seed)
    }

    pub fn add_player(&mut self) -> EntityId {
        self.join(&Newcomer::new(TypeId::PLAYER, None)).unwrap()
    }

    pub fn run(&mut self, ticks: u64) -> &mut Self {
        (0..ticks).for_each(|_| self.simulation.tick());
        self.notices.extend(self.simulation.take_notices());
        self
    }

    #[track_caller]
    pub fn run_until(&mut self, most_ticks: u64, done: impl Fn(&Self) -> bool) {
        let reached = (0..most_ticks).any(|_| done(self.run(1)));
        assert!(
            reached,
            "it never happened; latest first: {:#?}",
            Vec::from_iter(self.story().iter().rev().take(12))
        );
    }

    /// Runs until a character is doing an action, and gives the step.
    #[track_caller]
    pub fn await_step(&mut self, who: &str, action: &str) -> StepId {
        self.run_until(DAY, |stage| stage.doing(who) == Some(action));
        self.step_of(self.id(who)).unwrap().id
    }

    pub fn doing(&self, who: &str) -> Option<&str> {
        self.step_of(self.id(who)).map(|step| self.rules().actions.name(step.bound_action.action))
    }

    pub fn plan(&self, who: &str) -> Vec<&str> {
        let intention = self.mind(self.id(who)).unwrap().intention().into_iter();
        intention
            .flat_map(|i| &i.plan)
            .map(|bound_action| self.rules().actions.name(bound_action.action))
            .collect()
    }

    #[track_caller]
    pub fn id(&self, key: &str) -> EntityId {
        self.world().find(key).unwrap()
    }

    #[track_caller]
    pub fn number(&self, expression: &str) -> f64 {
        let (value, kind) = self.evaluate(expression, EntityId::WORLD).unwrap();
        assert_eq!(kind, Kind::Number);
        value as f64 / ONE as f64
    }

    #[track_caller]
    pub fn holds(&self, expression: &str) -> bool {
        self.evaluate(expression, EntityId::WORLD).unwrap() == (1, Kind::Flag)
    }

    /// Sets `id.property` or `id.relation.other` to the value of an expression.
    #[track_caller]
    pub fn set(&mut self, path: &str, expression: &str) -> &mut Self {
        let path: Vec<_> = path.split('.').collect();
        let toward = path.get(2).map(|other| self.id(other));
        let fact = self.fact_named(self.id(path[0]), path[1], toward).unwrap();
        let (value, _) = self.evaluate(expression, EntityId::WORLD).unwrap();
        self.set_fact(fact, value).unwrap();
        self
    }

    /// Every event so far, as its line of JSON would have it.
    pub fn events(&self) -> Vec<serde_json::Value> {
        self.happenings()
            .map(|event| serde_json::to_value(self.world().record(event)).unwrap())
            .collect()
    }

    pub fn happenings(&self) -> impl Iterator<Item = &Event> {
        self.notices.iter().filter_map(|notice| match notice {
            Notice::Happened(event) => Some(event),
            _ => None,
        })
    }

    /// The events of a kind about an action.
    pub fn all(&self, kind: EventKind, action: &str) -> Vec<&Event> {
        let topic = Topic::Action(self.rules().actions.find(action).unwrap());
        self.happenings().filter(|event| event.kind == kind && event.topic == topic).collect()
    }

    pub fn did(&self, action: &str) -> Vec<&Event> {
        self.all(EventKind::Did, action)
    }

    pub fn first(&self, kind: EventKind) -> &Event {
        self.happenings().find(|event| event.kind == kind).unwrap()
    }

    /// The accounts that a character believes, in words.
    pub fn beliefs(&self, who: &str) -> Vec<String> {
        let believed =
            self.mind(self.id(who)).unwrap().memories().iter().filter(|memory| memory.credence > 0);
        believed.map(|memory| self.world().claim_record(&memory.claim).text).collect()
    }

    /// The routes of an open quest, each as its actions' names.
    pub fn routes(&self, id: QuestId) -> Vec<String> {
        let names = |route: &Route| {
            Vec::from_iter(route.legs.iter().map(|leg| leg.name(self.rules()))).join(" ")
        };
        self.quests()
            .iter()
            .filter(|quest| quest.id == id)
            .flat_map(|quest| &quest.routes)
            .map(names)
            .collect()
    }

    /// A quest as it was last announced.
    pub fn quest(&mut self, id: QuestId) -> Quest {
        let announced = self.run(1).notices.iter().rev().find_map(|notice| match notice {
            Notice::Quest(quest) | Notice::Rerouted(quest) if quest.id == id => Some(quest),
            _ => None,
        });
        *announced.unwrap().clone()
    }

    /// Has a character go to a place and begin an action.
    #[track_caller]
    pub fn begin(
        &mut self,
        who: &str,
        place: &str,
        action: &str,
        roles: &[(&str, &str)],
    ) -> Result<StepId, Rejected> {
        let roles: Vec<_> = roles.iter().map(|&(role, id)| (role, self.id(id))).collect();
        let actor = self.id(who);
        self.set(&format!("{who}.place"), place).perform(actor, action, &roles)
    }

    /// The same, and ends the step at once.
    #[track_caller]
    pub fn act(&mut self, who: &str, place: &str, action: &str, succeeds: bool) {
        let step = self.begin(who, place, action, &[]).unwrap();
        self.finish(step, succeeds);
        self.run(1);
    }

    /// Gives the translation's mistakes.
    pub fn translate(&mut self, locale: &str, entries: &[(&str, &str)]) -> Vec<String> {
        let look_up = |key: &str, _: &str| {
            entries.iter().find(|it| it.0 == key).map(|it| Text::given(it.1, key))
        };
        let translation = Translation::new(self.rules(), locale, look_up);
        let mistakes = translation.mistakes.iter().map(Problem::to_string).collect();
        self.set_translations(Arc::new(translation));
        mistakes
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.happenings().filter(|event| event.kind == kind).count()
    }

    pub fn story(&self) -> Vec<String> {
        let told = self.happenings().filter(|event| !event.quiet);
        told.map(|event| self.world().sentence(&event.phrase)).collect()
    }
}

impl Deref for Stage {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.simulation
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }
}
