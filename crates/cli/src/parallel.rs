//! Working on a stream with several threads, and keeping its order.

use std::sync::{Arc, Mutex, mpsc};

/// How many results may wait behind a slow one.
const AHEAD: usize = 1 << 14;

/// The result of `work` on each item, as soon as it and all before it are ready.
///
/// The threads are not joined: one may be waiting for input when the reader of the results has had enough.
pub fn in_order<T, U: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    work: impl Fn(T) -> U + Send + Sync + 'static,
) -> impl Iterator<Item = U> {
    let (places, queue) = mpsc::sync_channel(AHEAD);
    let shared = Arc::new((Mutex::new((items.fuse(), places)), work));
    for _ in 0..threads {
        let shared = shared.clone();
        std::thread::spawn(move || {
            // An item and its place in the queue are taken under one lock.
            let next = || {
                let (items, places) = &mut *shared.0.lock().ok()?;
                let item = items.next()?;
                let (done, place) = mpsc::sync_channel(1);
                places.send(place).ok().map(|()| (item, done))
            };
            while let Some((item, done)) = next() {
                let _ = done.send(shared.1(item));
            }
        });
    }
    queue.into_iter().map(|place| place.recv().expect("a worker has panicked"))
}
