//! Saves that are being written on other threads.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};

use super::save_files::Refusal;

type Written = Result<(), Refusal>;
/// Whichever thread first asks for its result does the work, and any other waits.
type Job = Arc<LazyLock<Written, Box<dyn FnOnce() -> Written + Send>>>;

/// They are written one at a time, oldest first, so that a file ends up holding the latest.
#[derive(Default)]
pub struct BackgroundSaves(VecDeque<Pending>);

struct Pending {
    path: String,
    job: Job,
    /// Nothing where no thread can be had, as in some web exports.
    thread: Option<JoinHandle<()>>,
}

impl BackgroundSaves {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn begin(&mut self, path: String, write: impl FnOnce() -> Written + Send + 'static) {
        let earlier = self.0.back().map(|pending| Arc::clone(&pending.job));
        let job: Job = Arc::new(LazyLock::new(Box::new(move || {
            earlier.iter().for_each(|earlier| _ = LazyLock::force(earlier));
            write()
        })));
        let (builder, shared) = (thread::Builder::new().name("wagtongue".into()), Arc::clone(&job));
        let thread = builder.spawn(move || _ = LazyLock::force(&shared)).ok();
        self.0.push_back(Pending { path, job, thread });
    }

    /// The oldest one's path and result, unless its thread is still at work.
    pub fn take_finished(&mut self) -> Option<(String, Written)> {
        let is_finished = |it: &mut Pending| it.thread.as_ref().is_none_or(JoinHandle::is_finished);
        let mut pending = self.0.pop_front_if(is_finished)?;
        let written = pending.wait();
        Some((pending.path, written))
    }

    /// Returns once all are on the disk. Their results are still to be taken.
    pub fn wait(&mut self) {
        self.0.iter_mut().for_each(|pending| _ = pending.wait());
    }
}

impl Pending {
    fn wait(&mut self) -> Written {
        self.thread.take().into_iter().for_each(|thread| _ = thread.join());
        LazyLock::force(&self.job).clone()
    }
}
