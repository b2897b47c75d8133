//! What loading takes for granted about the saved types.

use serde_json::Value;

use super::meaning::TICKS;
use super::{SaveContents, shape};

/// The fields whose bare `u64` and `usize` values are not ticks.
const OTHER_NUMBERS: &str = "begun bound_goal count decisions declared illusions increment islands kept \
    longest_wait most most_suitable next nodes noise number offered plain plans rumours run searches \
    seed set_aside slack spent spent_narrowly state steps suitable task ticks_per_day tried tries unnamed";

#[test]
fn every_saved_number_is_known_to_be_a_tick_or_not() {
    let mut fields = Vec::new();
    for line in shape::trace::<SaveContents>().shape.lines() {
        let form: Value = serde_json::from_str(line.split_once(' ').unwrap().1).unwrap();
        let named = form["STRUCT"].as_array().into_iter().flatten();
        let named = named.flat_map(|field| field.as_object().unwrap());
        fields.extend(
            named.filter(|(_, form)| form.to_string().contains("U64")).map(|it| it.0.clone()),
        );
    }
    let mut known: Vec<_> = OTHER_NUMBERS.split_whitespace().chain(TICKS).collect();
    known.sort_unstable();
    fields.sort_unstable();
    fields.dedup();
    assert_eq!(fields, known, "a tick belongs in `TICKS`, or it will not follow a changed clock");
}
