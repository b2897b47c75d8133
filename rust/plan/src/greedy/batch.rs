//! A limit on repeats, for where the inputs of a large batch eat up each other's means.

/// How many times larger a batch that succeeded is tried next.
const GROWTH: u64 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Batch {
    Any,
    /// It is larger after each success.
    Growing(u64),
    AtMost(u64),
}

impl Batch {
    pub fn most(self) -> u64 {
        match self {
            Self::Any => u64::MAX,
            Self::Growing(most) | Self::AtMost(most) => most,
        }
    }

    pub fn after_success(self) -> Self {
        match self {
            Self::Growing(most) => Self::Growing(most.saturating_mul(GROWTH)),
            other => other,
        }
    }

    /// One use comes next, since if that fails too there is no need to try the sizes between.
    pub fn after_failure(self, times: u64) -> Self {
        if self == Self::Any { Self::Growing(1) } else { Self::AtMost(times.div_ceil(GROWTH)) }
    }
}
