//! The keys of the states that a depth-first run has met. When it is full, it forgets some.
//!
//! It grows by linear hashing, a page at a time, so it never stops to copy itself.

use crate::game::Key;

const KEYS_A_BUCKET: usize = 4;
const BUCKETS_A_PAGE: usize = 1024;
/// It grows to keep its buckets a quarter full. Pages yet to be split have up to twice as much.
const KEYS_A_PAGE: usize = BUCKETS_A_PAGE * KEYS_A_BUCKET / 4;

/// A key, whose lowest byte has given way to its frame on the stack, plus one.
#[derive(Clone, Copy, Default)]
struct Slot(u64, u64);

impl Slot {
    fn new(key: Key, frame: usize) -> Self {
        Self(key.0, key.1 & !0xFF | (frame as u64 + 1).min(0xFF))
    }

    /// 0 if the slot is empty.
    fn height(self) -> u8 {
        self.1 as u8
    }

    fn holds(self, key: Key) -> bool {
        self.0 == key.0 && (self.1 ^ key.1) >> 8 == 0
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Slot; KEYS_A_BUCKET]);

type Page = Box<[Bucket]>;

pub struct KeyTable {
    pages: Vec<Page>,
    most_pages: usize,
    added: usize,
}

impl KeyTable {
    pub fn new(bytes: usize) -> Self {
        let most_pages = bytes / (BUCKETS_A_PAGE * size_of::<Bucket>());
        Self { pages: vec![new_page()], most_pages, added: 0 }
    }

    /// Reads the key's bucket, so that the processor fetches several at once.
    #[inline]
    pub fn expect(&mut self, key: Key) {
        std::hint::black_box(self.bucket(key)[0].0);
    }

    #[inline]
    pub fn contains(&mut self, key: Key) -> bool {
        self.bucket(key).iter().any(|slot| slot.holds(key))
    }

    /// Remembers the key. False if it was known.
    ///
    /// Half of a full bucket keeps the newest keys. The other half keeps those of the lowest
    /// frames, which would cost most to search again.
    pub fn insert(&mut self, key: Key, frame: usize) -> bool {
        if self.contains(key) {
            return false;
        }
        let bucket = self.bucket(key);
        let mut homeless = Slot::new(key, frame);
        for (index, slot) in bucket.iter_mut().enumerate() {
            let held = slot.height();
            if held == 0 || held > homeless.height() || index >= KEYS_A_BUCKET / 2 {
                std::mem::swap(slot, &mut homeless);
            }
            if held == 0 {
                break;
            }
        }
        self.added += 1;
        if self.added > KEYS_A_PAGE * self.pages.len() && self.pages.len() < self.most_pages {
            self.split_a_page();
        }
        true
    }

    pub fn remove(&mut self, key: Key) {
        if let Some(slot) = self.bucket(key).iter_mut().find(|slot| slot.holds(key)) {
            *slot = Slot::default();
            self.added -= 1;
        }
    }

    #[inline]
    fn bucket(&mut self, key: Key) -> &mut [Slot; KEYS_A_BUCKET] {
        let page = page_for(key.0, self.pages.len());
        &mut self.pages[page][(key.0 >> 32) as usize % BUCKETS_A_PAGE].0
    }

    #[inline(never)]
    fn split_a_page(&mut self) {
        let (mut page, new) = (new_page(), self.pages.len());
        let sibling = new - (1 << new.ilog2());
        for (old, fresh) in self.pages[sibling].iter_mut().zip(&mut page) {
            let (mut staying, mut moving) = (0, 0);
            for slot in std::mem::take(&mut old.0).into_iter().filter(|slot| slot.height() > 0) {
                let (bucket, count) = match page_for(slot.0, new + 1) == new {
                    true => (&mut *fresh, &mut moving),
                    false => (&mut *old, &mut staying),
                };
                bucket.0[*count] = slot;
                *count += 1;
            }
        }
        self.pages.push(page);
    }
}

fn new_page() -> Page {
    vec![Bucket::default(); BUCKETS_A_PAGE].into()
}

/// By the hash's lowest bits. If that page is yet to be split off, by one bit fewer.
fn page_for(hash: u64, pages: usize) -> usize {
    let span = pages.next_power_of_two();
    let page = hash as usize & (span - 1);
    if page < pages { page } else { page - span / 2 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Fact;

    fn keys() -> impl Iterator<Item = Key> {
        (0..100_000).map(|number| Key::of(Fact::Empty(number)))
    }

    fn remembered(bytes: usize) -> usize {
        let mut table = KeyTable::new(bytes);
        assert!(keys().all(|key| table.insert(key, 0)), "it took a new key for a known one");
        keys().filter(|&key| table.contains(key)).count()
    }

    #[test]
    fn it_keeps_nearly_every_key_as_it_grows() {
        assert!(remembered(1 << 30) > 97_000);
    }

    #[test]
    fn it_forgets_keys_to_stay_within_its_memory() {
        assert_eq!(remembered(1 << 17), (1 << 17) / size_of::<Slot>());
    }

    #[test]
    fn a_key_that_is_removed_is_new_again() {
        let (mut table, key) = (KeyTable::new(0), Key::of(Fact::Empty(1)));
        assert!(table.insert(key, 3) && !table.insert(key, 4));
        table.remove(key);
        assert!(table.insert(key, 5));
    }
}
