//! Between the simulation's metres and a scene's units.

use godot::prelude::*;
use wagtongue_story::{ONE, Point, Value};

use crate::script::values;

#[derive(Clone, Copy)]
pub struct Scale {
    pub units_per_metre: f64,
}

impl Default for Scale {
    fn default() -> Self {
        Self { units_per_metre: 1.0 }
    }
}

impl Scale {
    pub fn units(self, metres: Value) -> real {
        (values::to_float(metres) * self.units_per_metre) as real
    }

    pub fn metres(self, units: real) -> Value {
        (f64::from(units) / self.units_per_metre * ONE as f64).round() as Value
    }

    /// A position in scene units, on the ground.
    pub fn in_scene(self, point: Point) -> Vector3 {
        let [x, z] = point.coordinates().map(|axis| self.units(axis));
        Vector3::new(x, 0.0, z)
    }
}
