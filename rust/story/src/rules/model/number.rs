//! Numbers are whole thousandths, written as decimals, so that every machine computes alike.

use crate::rules::{ONE, Value};

const MOST_DIGITS: usize = 12;

/// Reads a decimal such as `-2.5` into thousandths, or says what is wrong with it.
pub fn parse_number(text: &str) -> Result<Value, String> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("`{text}` is not a number; write digits, as in 1200 or 2.5"));
    }
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    if whole.len() > MOST_DIGITS {
        return Err(format!("`{text}` is too large; numbers have up to {MOST_DIGITS} digits"));
    }
    if fraction.len() > 3 {
        return Err(format!("`{text}` is too fine; numbers have up to three decimal places"));
    }
    let thousandths = format!("{whole}{fraction:0<3}");
    let size = thousandths.bytes().fold(0, |sum, digit| sum * 10 + Value::from(digit - b'0'));
    Ok(if text.starts_with('-') { -size } else { size })
}

/// Writes thousandths as the shortest exact decimal.
pub fn format_number(value: Value) -> String {
    let sign = if value < 0 { "-" } else { "" };
    let (whole, fraction) = ((value / ONE).abs(), (value % ONE).abs());
    match fraction {
        0 => format!("{sign}{whole}"),
        _ => format!("{sign}{whole}.{}", format!("{fraction:03}").trim_end_matches('0')),
    }
}

/// `amount * part / whole`, with no overflow on the way.
pub(in crate::rules) fn share(amount: Value, part: u64, whole: u64) -> Value {
    // Dividing in 128 bits is many times slower.
    let narrow = || amount.checked_mul(part.try_into().ok()?)?.checked_div(whole.try_into().ok()?);
    narrow().unwrap_or_else(|| (i128::from(amount) * i128::from(part) / i128::from(whole)) as Value)
}
