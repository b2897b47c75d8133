//! Threads for minds to think on.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Thinker;

/// The most threads that can be asked for.
pub const MOST_THREADS: usize = 64;
/// For fewer thinkers than this, waking the threads costs more than it saves. One who goes on
/// with a long search counts as two.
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
    /// Starts enough to make this many with the caller's own.
    pub fn start(count: usize) -> io::Result<Self> {
        let mut threads = Self::default();
        if count > 1 {
            let builder = ThreadPoolBuilder::new().num_threads(count.min(MOST_THREADS) - 1);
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
        self.workers.len() + 1
    }

    /// Has each thinker think, and returns when all have.
    pub fn think(&self, thinkers: &mut [Thinker]) {
        let weight = || thinkers.iter().map(|it| 1 + usize::from(it.is_resuming())).sum::<usize>();
        let Some(pool) = self.pool.as_ref().filter(|_| weight() >= FEWEST_TO_SHARE) else {
            return thinkers.iter_mut().for_each(Thinker::think);
        };
        // One thought may take a hundred times as long as the next, so they are dealt singly. The
        // longest turns are listed last, and one thread would be left with them at the end.
        let waiting = Mutex::new(thinkers.iter_mut().rev());
        let next = || waiting.lock().next();
        let work = || std::iter::from_fn(next).for_each(Thinker::think);
        // A sleeping thread is slow to wake. So the caller sets to at once, and stays awake while
        // the others end their last thoughts. A worker's token is dropped even if it panics.
        let token = Arc::new(());
        pool.in_place_scope(|scope| {
            for token in std::iter::repeat_n(&token, self.workers.len()).cloned() {
                scope.spawn(move |_| {
                    work();
                    drop(token);
                });
            }
            work();
            while Arc::strong_count(&token) > 1 {
                thread::yield_now();
            }
        });
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.pool = None;
        self.workers.drain(..).for_each(|worker| _ = worker.join());
    }
}
