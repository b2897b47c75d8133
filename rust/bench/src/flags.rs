//! A task over flags: a line of names, the start, the goal, and then a line for each action,
//! `name cost | needs | effects`. A `!` before a flag means that it is off.

/// A flag's position among the names, and whether it is on.
pub type Literal = (usize, bool);

/// The whole file.
pub struct FlagTask<'text> {
    /// Each flag's name, and whether it starts on.
    pub flags: Vec<(&'text str, bool)>,
    /// What must hold at the end.
    pub goal: Vec<Literal>,
    /// What can be done.
    pub actions: Vec<FlagAction<'text>>,
}

/// One line of it.
#[allow(missing_docs, reason = "the names say it all")]
pub struct FlagAction<'text> {
    pub name: &'text str,
    pub cost: u32,
    pub needs: Vec<Literal>,
    pub effects: Vec<Literal>,
}

impl<'text> FlagTask<'text> {
    /// Gives nothing if the text is not such a task.
    pub fn read(text: &'text str) -> Option<Self> {
        let mut lines = text.lines();
        let names: Vec<_> = lines.next()?.split_whitespace().collect();
        let literal = |word: &str| {
            let flag = names.iter().position(|name| *name == word.trim_start_matches('!'))?;
            Some((flag, !word.starts_with('!')))
        };
        let literals =
            |list: &str| list.split_whitespace().map(literal).collect::<Option<Vec<_>>>();
        let (start, goal) = (literals(lines.next()?)?, literals(lines.next()?)?);
        let action = |line: &'text str| {
            let mut parts = line.split('|');
            let (name, cost) = parts.next()?.trim().split_once(' ')?;
            let (needs, effects) = (literals(parts.next()?)?, literals(parts.next()?)?);
            Some(FlagAction { name, cost: cost.parse().ok()?, needs, effects })
        };
        let flags =
            names.iter().enumerate().map(|(flag, name)| (*name, start.contains(&(flag, true))));
        Some(Self {
            flags: flags.collect(),
            goal,
            actions: lines.map(action).collect::<Option<_>>()?,
        })
    }
}
