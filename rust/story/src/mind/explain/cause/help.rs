//! What may come about without a character's own doing. Only the checker counts on it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::makers::{Makers, may_move, sources};
use crate::mind::{BeliefView, Mind};
use crate::rules::{
    ActionId, EntityId, Expr, Fact, Id, Kind, Pool, PropertyId, Role, Rules, TypeId, Way,
};

/// If more than this many have an action, one of them is taken to be able to do it.
const MOST_DOERS: usize = 4;

pub(crate) struct Help<'a> {
    rules: &'a Rules,
    pub(super) makers: Makers<'a>,
    /// What upkeep, reactions, quests, advice, luck and the game can do.
    moves: FxHashSet<(PropertyId, Way)>,
    actions_of: FxHashMap<EntityId, &'a [ActionId]>,
    /// For each action, the first few who have it.
    doers: Vec<Vec<EntityId>>,
    expects_player: bool,
}

/// Whether an expression changes by itself.
pub(super) fn is_fickle(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Hour
            | Expr::Day
            | Expr::Time
            | Expr::Whim(_)
            | Expr::Distance(_)
            | Expr::Group(_)
            | Expr::Recall(_)
    )
}

impl<'a> Help<'a> {
    pub fn new(rules: &'a Rules, cast: &[&'a Mind]) -> Self {
        let luck =
            || rules.actions.iter().flat_map(|(_, it)| &it.outcomes).flat_map(|it| &it.effects);
        let mut moves = FxHashSet::default();
        for way in [Way::Up, Way::Down] {
            let effects = rules.unplanned_effects().chain(luck());
            let moving =
                effects.filter(|it| may_move(rules, it.target.property, it.change, &it.value, way));
            moves.extend(moving.map(|effect| (effect.target.property, way)));
            let external = rules.properties.iter().filter(|(_, row)| row.external);
            moves.extend(external.map(|(id, _)| (id, way)));
        }
        let mut doers = vec![Vec::new(); rules.actions.count()];
        let mut alike = FxHashMap::<_, usize>::default();
        for mind in cast {
            let count = alike.entry(&mind.actions[..]).or_default();
            *count += 1;
            for action in mind.actions.iter().take_while(|_| *count <= MOST_DOERS + 1) {
                let doers = &mut doers[action.index()];
                doers.extend((doers.len() <= MOST_DOERS).then_some(mind.me));
            }
        }
        Self {
            rules,
            makers: Makers::new(rules.actions.iter().map(|(id, it)| (id, &it.effects[..]))),
            moves,
            actions_of: cast.iter().map(|mind| (mind.me, &mind.actions[..])).collect(),
            doers,
            expects_player: rules.quests.count() > 0
                || rules.declared.iter().any(|(_, it)| it.is(TypeId::PLAYER)),
        }
    }

    pub(super) fn may_change(&self, property: PropertyId) -> bool {
        let is_moved = |it| [Way::Up, Way::Down].iter().any(|&way| self.moves.contains(&(it, way)));
        sources(self.rules, property).any(is_moved)
    }

    /// A belief may be put right, too.
    pub(super) fn may_move(&self, view: BeliefView, fact: Fact, way: Way) -> bool {
        let is_derived = sources(self.rules, fact.property).ne([fact.property]);
        self.moves.contains(&(fact.property, way))
            || (is_derived && self.may_change(fact.property))
            || view.is_private(fact)
    }

    /// Whether a condition rests on the clock, or on a link that may change.
    pub(super) fn may_upset(&self, view: BeliefView, expr: &Expr) -> bool {
        expr.has_part(|part| {
            let Expr::Fact(read) = part else { return is_fickle(part) };
            let fact = read.fact(&view, &[]);
            let walks = fact.property == PropertyId::PLACE
                && fact.subject != view.me
                && self.actions_of.contains_key(&fact.subject);
            matches!(self.rules.properties[fact.property].kind, Kind::Entity(_))
                && (walks || self.may_change(fact.property) || view.is_private(fact))
        })
    }

    /// Whether someone who suits a role may yet turn up.
    pub(super) fn may_fill(&self, role: &Role) -> bool {
        matches!(role.pool, Pool::Exactly(_))
            || self.is_for_players(role.of)
            || self.rules.is_created(role.of)
            || self.rules.is_gained(role.of)
            || self.rules.stereotypes.iter().any(|(_, it)| it.is(role.of))
    }

    fn is_for_players(&self, of: TypeId) -> bool {
        self.rules.lineage(of).any(|above| above == TypeId::PLAYER)
            || (self.expects_player && self.rules.lineage(TypeId::PLAYER).any(|above| above == of))
    }

    /// The others who might do an action, or nothing if there is no telling who.
    pub(super) fn others_with(
        &self,
        id: ActionId,
        only: Option<EntityId>,
        me: EntityId,
    ) -> Option<Vec<EntityId>> {
        if let Some(only) = only {
            let has_it = self.actions_of.get(&only).is_some_and(|it| it.binary_search(&id).is_ok());
            return Some(has_it.then_some(only).into_iter().collect());
        }
        let doers = &self.doers[id.index()];
        let is_open = doers.len() > MOST_DOERS
            || self.rules.actions[id].by.iter().any(|&of| self.is_for_players(of));
        (!is_open).then(|| doers.iter().copied().filter(|&doer| doer != me).collect())
    }
}
