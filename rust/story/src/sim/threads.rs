//! Threads for minds to think on.

use std::io;
use std::thread::{self, JoinHandle};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Thinker;

/// The most threads that can be asked for.
pub const MOST_THREADS: usize = 64;
/// For fewer thinkers than this, waking the threads costs more than it saves.
const FEWEST_TO_SHARE: usize = 4;

/// The threads that share out thinking. The default is the caller's own.
///
/// They have ended by the time that this is dropped, so a library that holds them can be unloaded.
#[derive(Debug, Default)]
pub struct Threads {
    pool: Option<ThreadPool>,
    workers: Vec<JoinHandle<()>>,
}

impl Threads {
    /// Starts this many, unless it is one.
    pub fn start(count: usize) -> io::Result<Self> {
        let mut threads = Self::default();
        if count > 1 {
            let builder = ThreadPoolBuilder::new().num_threads(count.min(MOST_THREADS));
            let pool = builder.spawn_handler(|worker| {
                let thread = thread::Builder::new().name("wagtongue".into()).stack_size(8 << 20);
                threads.workers.push(thread.spawn(|| worker.run())?);
                Ok(())
            });
            threads.pool = Some(pool.build().map_err(io::Error::other)?);
        }
        Ok(threads)
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.workers.len().max(1)
    }

    /// Has each thinker think, and returns when all have.
    pub fn think(&self, thinkers: &mut [Thinker]) {
        match self.pool.as_ref().filter(|_| thinkers.len() >= FEWEST_TO_SHARE) {
            // One thought may take a hundred times as long as the next.
            Some(pool) => {
                pool.install(|| thinkers.par_iter_mut().with_max_len(1).for_each(Thinker::think))
            }
            None => thinkers.iter_mut().for_each(Thinker::think),
        }
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.pool = None;
        self.workers.drain(..).for_each(|worker| _ = worker.join());
    }
}
