//! The game's own reading and writing of facts, and its reports of what it did itself.

use super::consequences::death_by;
use super::{Notice, Rejected, Simulation};
use crate::rules::{EntityId, Fact, Kind, Point, PropertyId, Scope, Shape, TypeId, Value};
use crate::source::Text;

impl Simulation {
    /// The fact that a script means by a name: a property, or a relation `toward` someone.
    pub fn fact_named(
        &self,
        subject: EntityId,
        name: &str,
        toward: Option<EntityId>,
    ) -> Result<Fact, Rejected> {
        let rules = self.rules();
        let entity =
            self.world.entity(subject).ok_or("that entity is not in the world".to_owned())?;
        let property = rules.properties.lookup("property", name)?;
        let row = &rules.properties[property];
        let mistake = match (row.shape == Shape::Relation, toward) {
            _ if !entity.types.contains(&rules.family(row.owner)) => {
                format!(
                    "`{name}` belongs to type `{}`, which `{}` does not have",
                    rules.types.name(row.owner),
                    entity.key
                )
            }
            (true, None) => format!("`{name}` is a relation; say whom it is toward"),
            (false, Some(_)) => format!("`{name}` is not a relation"),
            (_, toward) => {
                return Ok(Fact { subject, property, toward: toward.unwrap_or_default() });
            }
        };
        Err(mistake.into())
    }

    /// Sets a fact. A value that does not suit it is rejected, never adjusted.
    pub fn set_fact(&mut self, fact: Fact, value: Value) -> Result<(), Rejected> {
        self.set_fact_finely(fact, value, 0)
    }

    /// The same, with what rounding the number left over, which `World::remainder` gives back.
    pub fn set_fact_finely(
        &mut self,
        fact: Fact,
        value: Value,
        remainder: i32,
    ) -> Result<(), Rejected> {
        let rules = self.rules();
        let (name, property) =
            (rules.properties.name(fact.property), &rules.properties[fact.property]);
        let other = EntityId::from_value(value);
        match (&property.shape, property.kind) {
            (Shape::Tally { link, .. }, _) => {
                Err(format!("`{name}` only counts; set `{}` instead", rules.properties.name(*link)))
            }
            (_, Kind::Number) => rules.check_number(fact.property, value).map(drop),
            (_, Kind::Flag) if !matches!(value, 0 | 1) => Err(format!("`{name}` is true or false")),
            (_, Kind::Entity(of)) if other != EntityId::NOBODY && !self.world.is(other, of) => {
                Err(format!(
                    "`{name}` leads to a `{}`, and `{}` is not one",
                    rules.types.name(of),
                    self.world.key(other)
                ))
            }
            _ => Ok(()),
        }?;
        if (fact.property, value) == (PropertyId::ALIVE, 0) {
            self.check_mortal(fact.subject)?;
        }
        let is_change = self.world.fact(fact) != value;
        if is_change {
            self.world.write(fact, value);
        }
        self.world.keep_remainder(fact, remainder);
        if is_change {
            self.settle(None);
            self.rouse(fact.subject);
        }
        Ok(())
    }

    /// Evaluates an expression against the truth. In it, `self` is the given entity.
    pub fn evaluate(&self, expression: &str, subject: EntityId) -> Result<(Value, Kind), Rejected> {
        let mut scope = Scope::default();
        scope.add_slot("self", Kind::Entity(TypeId::THING));
        let text = Text::given(expression, &format!("`{expression}`"));
        let (expr, kind) = scope.any(self.rules(), &text).map_err(|problem| problem.to_string())?;
        let value = expr.computed(&self.world.truth(subject), &[subject.value()]);
        Ok((value.ok_or_else(|| format!("`{expression}` divides by zero"))?, kind))
    }

    /// Says where an entity stands in the scene. A character is at whichever place covers the point.
    pub fn locate(&mut self, id: EntityId, point: Point) {
        self.world.locate(id, point);
        self.settle(None);
    }

    /// Reports a death that the game itself brought about. Reporting one twice does nothing.
    pub fn report_death(
        &mut self,
        who: EntityId,
        killer: Option<EntityId>,
    ) -> Result<(), Rejected> {
        for party in [Some(who), killer].into_iter().flatten() {
            self.people.get(party).ok_or_else(|| self.not_a_character(party))?;
        }
        self.check_mortal(who)?;
        if self.world.is_alive(who) {
            let life = Fact::of(who, PropertyId::ALIVE);
            let death = death_by(who, killer.filter(|&killer| killer != who).unwrap_or_default());
            self.world.write(life, 0);
            self.notices.extend(self.world.take_changes().into_iter().map(Notice::Changed));
            self.match_later(life);
            self.watch_change(life, Some(&death));
            self.fall(who);
            self.happen(death);
        }
        Ok(())
    }

    fn check_mortal(&self, who: EntityId) -> Result<(), Rejected> {
        let why = || Rejected::NotNow(format!("`{}` is immortal", self.world.key(who)));
        if self.world.is_immortal(who) { Err(why()) } else { Ok(()) }
    }
}
