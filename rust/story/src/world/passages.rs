//! The world's zones and passages: the storyworld's, with what the game has laid over them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::World;
use super::network::{Hop, Link, Network};
use crate::rules::{
    Clause, EntityId, Expr, ONE, Passage, PassageCondition, PassageEnd, Point, TypeId, Value, View,
    Zone, ZoneNames,
};
use crate::source::Text;

const USUAL_LENGTH: Value = ONE;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ground {
    zones: ZoneNames,
    /// What the game has said of passages.
    laid: BTreeMap<EntityId, Passage>,
    /// The game's own conditions, by their text.
    #[serde(skip)]
    conditions: BTreeMap<String, Arc<PassageCondition>>,
    #[serde(skip)]
    network: Arc<Network>,
}

/// An entity that has come into another zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneChange {
    /// Who or what.
    pub entity: EntityId,
    /// Where it was.
    pub from: Zone,
    /// Where it is.
    pub to: Zone,
}

impl World {
    pub(crate) fn network(&self) -> &Network {
        &self.ground.network
    }

    /// Every passage whose ends are known, in order of id.
    pub fn passages(&self) -> &[Link] {
        &self.network().links
    }

    /// Where a passage leads from and to, if it is one and both ends are known.
    pub fn ends_of(&self, passage: EntityId) -> Option<[Point; 2]> {
        self.network().link_of(passage).map(|link| link.ends)
    }

    /// All that the storyworld and the game have said of a passage, even with an end missing.
    pub fn passage(&self, id: EntityId) -> Passage {
        let mut passage = self.rules.passages.get(&id).cloned().unwrap_or_default();
        self.ground.laid.get(&id).into_iter().for_each(|laid| passage.overlay(laid));
        passage
    }

    /// A zone's name. Outdoors has the empty one, and so has a zone from a save of format 1 until
    /// the storyworld or the game names it.
    pub fn zone_name(&self, zone: Zone) -> &str {
        self.ground.zones.of(zone).unwrap_or_default()
    }

    /// The names of all the zones.
    pub fn zone_names(&self) -> impl Iterator<Item = &str> {
        self.ground.zones.all()
    }

    /// Another zone whose name differs from this one only in letter case.
    pub fn lookalike_zone(&self, name: &str) -> Option<&str> {
        self.ground.zones.lookalike(name)
    }

    pub(crate) fn name_zone(&mut self, name: &str) -> Result<Zone, String> {
        self.ground.zones.add(name)
    }

    /// How far it is between two points by the shortest way, whatever is shut.
    pub(crate) fn distance(&self, from: Point, to: Point) -> Value {
        if self.network().is_empty() {
            return from.distance(to);
        }
        self.network().shortest(from, to).map_or(Point::FARTHEST, |way| way.distance)
    }

    /// Whether someone is stopped from taking a hop, going by a view.
    pub(crate) fn bars(&self, hop: Hop, who: EntityId, view: &impl View) -> bool {
        let (network, passage) = (self.network(), self.network().passage(hop));
        let slots = PassageCondition::slots(who, passage);
        network.condition(hop).is_some_and(|it| !it.clause.expr.holds(view, &slots))
    }

    /// The way through a passage from the end that is nearer to a point.
    pub(crate) fn hop_from(&self, point: Point, passage: EntityId) -> Option<Hop> {
        let hops = self.network().hops_of(passage)?.into_iter();
        hops.min_by_key(|&hop| {
            let start = self.network().start(hop);
            (!start.is_in_zone_of(point), self.distance(point, start))
        })
    }

    /// Whether a character could go through a passage now, from the side that it is on.
    pub fn can_pass(&self, who: EntityId, passage: EntityId) -> bool {
        self.hop_from(self.position(who), passage).is_some_and(|hop| {
            self.is_onstage(passage)
                && self.network().allows(hop)
                && !self.bars(hop, who, &self.truth(who))
        })
    }

    /// Makes an object a passage, or changes one.
    pub(crate) fn lay_passage(&mut self, id: EntityId, over: &Passage) -> Result<(), String> {
        self.lookup(self.key(id), TypeId::OBJECT)?;
        for end in [over.from, over.to] {
            if let Some(PassageEnd::At(place)) = end {
                self.lookup(self.key(place), TypeId::PLACE)?;
            }
        }
        if over.length.is_some_and(|length| !(0..=Point::FARTHEST).contains(&length)) {
            return Err("a passage's length is from 0 to 1000000 metres".to_owned());
        }
        over.needs.iter().try_for_each(|text| self.compile_condition(text))?;
        let mut laid = std::mem::take(&mut self.ground.laid);
        laid.retain(|&id, _| self.known(id).is_some());
        let before = laid.get(&id).cloned();
        laid.entry(id).or_default().overlay(over);
        let has_changed = laid.get(&id) != before.as_ref();
        self.ground.laid = laid;
        if has_changed {
            self.relay_passages();
        }
        Ok(())
    }

    fn compile_condition(&mut self, source: &str) -> Result<(), String> {
        if !self.ground.conditions.contains_key(source) {
            let text = Text::given(source, &format!("`{source}`"));
            let condition = PassageCondition::compile(&self.rules, &text);
            let condition = condition.map_err(|problem| problem.to_string())?;
            self.ground.conditions.insert(source.to_owned(), condition);
        }
        Ok(())
    }

    /// Takes on new rules. Gives what is wrong with each condition that no longer compiles.
    pub(super) fn attach_ground(&mut self) -> Vec<String> {
        self.ground.zones.add_all(&self.rules.zones);
        self.ground.conditions.clear();
        let mut mistakes = Vec::new();
        for (id, passage) in self.ground.laid.clone() {
            let Some(source) = passage.needs else { continue };
            if let Err(why) = self.compile_condition(&source) {
                mistakes.push(format!("the passage `{}` is shut, since {why}", self.key(id)));
                let clause = Clause { expr: Expr::NOBODY, source: source.clone(), otherwise: None };
                let never = PassageCondition { clause, is_workable: false };
                self.ground.conditions.insert(source, Arc::new(never));
            }
        }
        self.relay_passages();
        mistakes
    }

    /// Follows a place that has moved, if a passage ends there.
    pub(super) fn follow_place(&mut self, place: EntityId) {
        let ends_at = |place| {
            let mut all = self.rules.passages.values().chain(self.ground.laid.values());
            all.any(|it| [it.from, it.to].contains(&Some(PassageEnd::At(place))))
        };
        // A settlement that is being furnished lays its passages when it has all its places.
        if ends_at(place) || !self.network().is_empty() && ends_at(self.original_of(place)) {
            self.relay_passages();
        }
    }

    /// Works the network out afresh.
    pub(super) fn relay_passages(&mut self) {
        let mut passages = self.rules.passages.clone();
        let declared: Vec<_> = passages.keys().copied().collect();
        self.ground.laid.iter().for_each(|(&id, it)| passages.entry(id).or_default().overlay(it));
        for settlement in 1..self.settlement_count() {
            for &id in &declared {
                let Some(copy) = self.counterpart(id, settlement).some().filter(|&it| it != id)
                else {
                    continue;
                };
                let mut passage = self.copied(&passages[&id], settlement);
                self.ground.laid.get(&copy).into_iter().for_each(|own| passage.overlay(own));
                passages.insert(copy, passage);
            }
        }
        let links = passages.iter().filter_map(|(&id, passage)| self.link_for(id, passage));
        let network = Arc::new(Network::new(links.collect(), self.settlements.tiling));
        self.index.enclose(&network.enclosed, &self.entities);
        self.ground.network = network;
    }

    fn copied(&self, passage: &Passage, settlement: usize) -> Passage {
        let offset = self.settlement_origin(settlement).coordinates();
        let copied = |end| match end {
            PassageEnd::At(place) => PassageEnd::At(self.counterpart(place, settlement)),
            PassageEnd::Spot(point) => PassageEnd::Spot(point.moved(offset)),
        };
        Passage { from: passage.from.map(copied), to: passage.to.map(copied), ..passage.clone() }
    }

    fn link_for(&self, id: EntityId, passage: &Passage) -> Option<Link> {
        let point = |end| match end {
            PassageEnd::At(place) => self.known(place).map(|place| place.point),
            PassageEnd::Spot(point) => Some(point),
        };
        let condition = |text: &String| {
            self.ground.conditions.get(text).or(self.rules.passage_conditions.get(text)).cloned()
        };
        Some(Link {
            passage: id,
            ends: [point(passage.from?)?, point(passage.to?)?],
            length: passage.length.unwrap_or(USUAL_LENGTH).clamp(0, Point::FARTHEST),
            is_one_way: passage.is_one_way.unwrap_or_default(),
            has_free_return: passage.has_free_return.unwrap_or_default(),
            condition: passage.needs.as_ref().and_then(condition),
        })
    }
}
