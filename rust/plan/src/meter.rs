//! Counts work, and lets a long computation stop when its share is spent and go on later.
//!
//! The computation is an `async` block that awaits nothing but [`Meter::spend`]. Work is counted
//! and never timed, so it stops at the same points on every machine.

use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll, Waker};

/// An amount of computing. One unit is about what it takes to look at one operator.
pub type Work = u64;

/// The work of expanding one node of a small task, which is the unit of users' budgets.
pub const NODE: Work = 64;

/// The work that a computation has done, and may do before it must stop.
#[derive(Debug, Default)]
pub struct Meter {
    spent: AtomicU64,
    limit: AtomicU64,
}

impl Meter {
    /// Runs a computation to its end without a stop.
    pub fn run_whole<T>(compute: impl AsyncFnOnce(&Self) -> T) -> T {
        let meter = Self { spent: 0.into(), limit: Work::MAX.into() };
        let mut future = pin!(compute(&meter));
        loop {
            if let Poll::Ready(result) = poll(future.as_mut()) {
                return result;
            }
        }
    }

    /// All the work so far.
    pub fn spent(&self) -> Work {
        self.spent.load(Relaxed)
    }

    /// Counts work that has been done, and stops here if that uses up the share.
    #[inline]
    pub fn spend(&self, work: Work) -> impl Future<Output = ()> {
        self.spent.store(self.spent().saturating_add(work).min(Work::MAX - 1), Relaxed);
        std::future::poll_fn(|_| match self.spent() < self.limit.load(Relaxed) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
    }
}

/// A computation that is done a share at a time.
pub struct Job<T> {
    meter: Arc<Meter>,
    future: Pin<Box<dyn Future<Output = T> + Send + Sync>>,
}

impl<T> Job<T> {
    /// Does no work yet.
    pub fn new<F>(compute: impl FnOnce(Arc<Meter>) -> F) -> Self
    where
        F: Future<Output = T> + Send + Sync + 'static,
    {
        let meter = Arc::new(Meter::default());
        Self { future: Box::pin(compute(Arc::clone(&meter))), meter }
    }

    /// All the work so far.
    pub fn spent(&self) -> Work {
        self.meter.spent()
    }

    /// Works until it has spent this much in all, or has its result. Where it stops depends on
    /// this total alone, so one call brings a new job to where an old one had got.
    ///
    /// # Panics
    ///
    /// If it has already given its result.
    pub fn work_until(&mut self, total: Work) -> Option<T> {
        self.meter.limit.store(total, Relaxed);
        if self.spent() >= total {
            return None;
        }
        match poll(self.future.as_mut()) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

fn poll<F: Future + ?Sized>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}
