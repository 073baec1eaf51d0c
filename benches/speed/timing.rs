//! Times contestants in turn, and prints the results.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use crate::Result;

pub const ROUNDS: usize = 5;
/// A contestant that takes so many milliseconds runs only once. Over that long, noise evens out.
const SLOW: f64 = 4000.0;

/// The milliseconds that `work` takes.
pub fn time(work: impl FnOnce() -> Result) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

/// The best time of each contestant. They take turns, so that a noisy moment does not fall on one alone.
pub fn best_of_rounds<const N: usize>(mut contestants: [&mut dyn FnMut() -> Result<f64>; N]) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for round in 0..ROUNDS {
        for (best, contestant) in best.iter_mut().zip(&mut contestants).filter(|(best, _)| round == 0 || **best < SLOW)
        {
            *best = best.min(contestant()?);
        }
    }
    Ok(best)
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Shares the numbers below `count` among `workers`, each on a thread of its own.
pub fn share<W: Send>(workers: &mut [W], count: usize, work: impl Fn(&mut W, usize) -> Result + Sync) -> Result {
    let next = AtomicUsize::new(0);
    let numbers = || std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&next| next < count);
    let run = &|worker: &mut W| numbers().try_for_each(|number| work(worker, number));
    std::thread::scope(|scope| {
        let threads: Vec<_> = workers.iter_mut().map(|worker| scope.spawn(move || run(worker))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a worker panicked"))
    })
}

/// Prints one line of results.
pub fn report(what: &str, milliseconds: f64, remark: &str) {
    println!("{}", format!("  {what:<44}{milliseconds:>9.3} ms   {remark}").trim_end());
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.2} MB", bytes as f64 / 1e6)
}
