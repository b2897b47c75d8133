//! Relations that come in pairs: opposites, and the two ends of a role.

use crate::rules::context::Context;
use crate::rules::{Fact, Kind, Property, PropertyId, Rules, Value};
use crate::source::Element;

/// How one relation follows another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Twin {
    /// It has the same value in the other direction, as `wife` has for `husband`.
    Inverse,
    /// It is the same number with the other sign.
    Negative,
    /// It is a flag that cannot be true at the same time.
    Rival,
}

impl Rules {
    /// The fact that changes along with one.
    pub(crate) fn twin_of(&self, fact: Fact) -> Option<(Fact, Twin)> {
        let (property, twin) = self.properties[fact.property].twin?;
        let other = match twin {
            Twin::Inverse => Fact { subject: fact.toward, property, toward: fact.subject },
            Twin::Negative | Twin::Rival => Fact { property, ..fact },
        };
        (other != fact).then_some((other, twin))
    }

    /// What else is written when a fact takes a value.
    pub(crate) fn entailed(&self, fact: Fact, value: Value) -> Option<(Fact, Value)> {
        match self.twin_of(fact)? {
            (other, Twin::Inverse) => Some((other, value)),
            (other, Twin::Negative) => Some((other, value.saturating_neg())),
            (other, Twin::Rival) => (value != 0).then_some((other, 0)),
        }
    }
}

/// Declares the relation that `opposite` or `inverse` names.
pub(super) fn declare(cx: &mut Context, element: &Element, id: PropertyId) {
    let own = cx.rules.properties[id].clone();
    let (name, twin) = match (element.attribute("opposite"), element.attribute("inverse")) {
        (None, None) => return,
        (None, Some(name)) => (name, Twin::Inverse),
        (Some(name), None) if own.kind == Kind::Flag => (name, Twin::Rival),
        (Some(name), None) => (name, Twin::Negative),
        _ => {
            let message = "a relation has an `opposite` or an `inverse`, not both";
            return cx.problems.add(element.at(), message);
        }
    };
    if twin == Twin::Inverse && cx.rules.properties.find(name) == Some(id) {
        cx.rules.properties[id].twin = Some((id, twin));
        return;
    }
    let Some(name) = cx.free_name(name, |rules, name| rules.property_spelt(name)) else {
        return;
    };
    let mut other = Property { twin: Some((id, twin)), noun: name.replace('_', " "), ..own };
    if twin == Twin::Negative {
        (other.min, other.max) = (other.max.saturating_neg(), other.min.saturating_neg());
        (other.default, other.assumed) = (-other.default, other.assumed.map(|value| -value));
    } else if twin == Twin::Rival {
        (other.default, other.assumed) = (0, other.assumed.map(|_| 0));
    }
    cx.rules.properties[id].twin = Some((cx.rules.add_property(&name, other, &[]), twin));
}
