//! The frozen types against the released ones, and the converter against today's.

use ciborium::{Value as Cbor, cbor};

use super::State;
use crate::sim::save::shape;
use crate::sim::{Scene, Simulation};

#[test]
fn the_frozen_types_have_the_shape_that_was_released() {
    let released = include_str!("../../../../tests/saves/format-1/full-shape.txt");
    let changed = shape::differences(released, &shape::trace::<State>().shape);
    assert!(changed.is_empty(), "format 1 must not change; edit convert.rs instead:\n{changed}");
}

/// `serde` skips a field that it does not know, and takes a missing `Option` for `None`.
#[test]
fn the_converter_gives_every_field_of_todays_types_and_no_other() {
    for frozen in shape::trace::<State>().values {
        let given = super::converted(&frozen).unwrap();
        let today: (Simulation, Scene) = given
            .deserialized()
            .unwrap_or_else(|why| panic!("convert.rs does not give today's types: {why}"));
        let faults = mismatches("state", &given, &Cbor::serialized(&today).unwrap());
        assert!(faults.is_empty(), "mend convert.rs:\n{}", faults.join("\n"));
    }
}

#[test]
fn a_field_that_is_lost_or_left_out_is_named() {
    let given = cbor!([{ "mind" => { "old" => 1, "pair" => [1, 2] } }]).unwrap();
    let held = cbor!([{ "mind" => { "pair" => [1], "new" => null } }]).unwrap();
    assert_eq!(
        mismatches("state", &given, &held),
        [
            "state.mind.old is given, but today's type lacks it",
            "state.mind.pair is not held as it was given",
            "state.mind.new is not given",
        ]
    );
}

/// Where what today's types hold differs from what they were given. Fields may be in any order.
fn mismatches(path: &str, given: &Cbor, held: &Cbor) -> Vec<String> {
    match (given, held) {
        (Cbor::Map(given), Cbor::Map(held)) => {
            let path = |key: &Cbor| format!("{path}.{}", key.as_text().unwrap_or("*"));
            let of_given = given.iter().flat_map(|(key, value)| {
                match held.iter().find(|(other, _)| other == key) {
                    Some((_, held)) => mismatches(&path(key), value, held),
                    None => vec![format!("{} is given, but today's type lacks it", path(key))],
                }
            });
            let unfilled = held.iter().filter(|(key, _)| given.iter().all(|(it, _)| it != key));
            of_given.chain(unfilled.map(|(key, _)| format!("{} is not given", path(key)))).collect()
        }
        (Cbor::Array(given), Cbor::Array(held)) if given.len() == held.len() => {
            given.iter().zip(held).flat_map(|(given, held)| mismatches(path, given, held)).collect()
        }
        _ if given == held => Vec::new(),
        _ => vec![format!("{path} is not held as it was given")],
    }
}
