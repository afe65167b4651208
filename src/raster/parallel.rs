//! Shares work out among the threads of rayon's pool.
//!
//! Each use of a parallel iterator has some eighty of rayon's functions compiled for it, and again
//! for each back end. These functions share one `join`, so an iterator is only for what they cannot
//! do, such as sorting.

use std::sync::Mutex;

/// Threads take the items one at a time, so each should be some microseconds of work.
pub fn for_each<T>(items: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let (threads, queue) = (items.len().min(rayon::current_num_threads()), Mutex::new(items));
    on_threads(threads, &|| {
        while let Some(item) = next(&queue) {
            work(item);
        }
    });
}

/// The same, with the results in the order of their items.
#[cfg(feature = "import")]
pub fn map<T, R: Send>(
    items: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let mut results = Vec::new();
    results.resize_with(items.len(), || None);
    for_each(results.iter_mut().zip(items), |(result, item)| *result = Some(work(item)));
    results.into_iter().flatten().collect()
}

/// The `value` of each index below `len`, for work so small that threads take it in shares.
pub fn tabulate<T: Clone + Default + Send>(
    len: usize,
    share: usize,
    value: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    let mut values = vec![T::default(); len];
    for_each(values.chunks_mut(share).enumerate(), |(number, slots)| {
        for (index, slot) in (number * share..).zip(slots) {
            *slot = value(index);
        }
    });
    values
}

/// The next item of a queue that threads share. The lock is free again when this returns.
pub fn next<T>(queue: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
    queue.lock().ok()?.next()
}

fn on_threads(count: usize, work: &(dyn Fn() + Sync)) {
    match count {
        0 => {}
        1 => work(),
        _ => {
            _ = rayon::join(|| on_threads(count / 2, work), || on_threads(count.div_ceil(2), work))
        }
    }
}
