//! Every way to fill some roles, for rules that are not planned with.

use super::World;
use crate::rules::{EntityId, Pool, Role, Slots, Value, View};

impl World {
    /// The casts that suit in a view, the preferred first. `start` holds the slots before the roles,
    /// and nobody in them fills a role unless it says so with `is`.
    pub(crate) fn casts(&self, view: &impl View, roles: &[Role], start: &[Value]) -> Vec<Slots> {
        let mut casts = vec![Slots::from_slice(start)];
        for role in roles {
            casts = casts.iter().flat_map(|cast| self.casts_of(view, role, cast)).collect();
        }
        casts
    }

    fn casts_of(&self, view: &impl View, role: &Role, cast: &Slots) -> Vec<Slots> {
        let pool = match &role.pool {
            Pool::Exactly(expr) => vec![expr.entity(view, cast)],
            _ => {
                self.all(role.of).iter().copied().filter(|it| !cast.contains(&it.value())).collect()
            }
        };
        let is_open =
            |id: &EntityId| self.is(*id, role.of) && (role.may_be_dead || self.is_alive(*id));
        let with = |id: EntityId| cast.iter().copied().chain([id.value()]).collect::<Slots>();
        let mut casts: Vec<_> = pool.into_iter().filter(is_open).map(with).collect();
        casts.retain(|cast| role.filters.iter().all(|it| it.holds(view, cast)));
        if let Some(prefer) = &role.prefer {
            casts.sort_by_cached_key(|cast| std::cmp::Reverse(prefer.value(view, cast)));
        }
        casts.truncate(role.candidates);
        casts
    }
}
