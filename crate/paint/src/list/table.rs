//! An array that knows which of its rows a back end has yet to see. Writing what a row already holds is no change.

use std::ops::{Deref, Range};

use bytemuck::{Pod, cast_slice};

/// Rows, read as a slice.
pub struct Table<T> {
    /// Rows past `len` are kept as the back end has them, so that refilling the table alike uploads nothing.
    rows: Vec<T>,
    len: usize,
    pending: Vec<Range<usize>>,
}

/// An upload call costs about as much as copying a few kilobytes, so ranges are few and near ones are joined.
const MAX_RANGES: usize = 4;
const JOIN_BYTES: usize = 2048;

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), len: 0, pending: Vec::with_capacity(MAX_RANGES) }
    }
}

impl<T: Copy + PartialEq> Table<T> {
    /// Adds a row, and gives its index.
    #[inline]
    pub fn push(&mut self, row: T) -> u32 {
        let index = self.len;
        self.len += 1;
        if index == self.rows.len() {
            self.rows.push(row);
            self.touch(index..index + 1);
        } else {
            self.set(index as u32, row);
        }
        index as u32
    }

    /// Rewrites a row, if there is one at `index`.
    #[inline]
    pub fn set(&mut self, index: u32, row: T) {
        let index = index as usize;
        if let Some(old) = self.rows.get_mut(index).filter(|old| **old != row) {
            *old = row;
            self.touch(index..index + 1);
        }
    }

    /// The ranges that changed since the last upload, within [`storage`](Self::storage).
    pub fn pending(&self) -> &[Range<usize>] {
        &self.pending
    }

    /// The rows and any former ones after them: all of this is what a back end's copy must hold.
    pub fn storage(&self) -> &[T] {
        &self.rows
    }

    /// Rewrites or adds `count` rows from `start`, which is at most the length.
    #[inline]
    pub(super) fn write(&mut self, start: usize, count: usize, row: impl Fn(usize) -> T) {
        let (end, kept) = (start + count, count.min(self.rows.len() - start));
        let same = self.rows[start..start + kept].iter().enumerate().take_while(|&(at, old)| *old == row(at)).count();
        if same < count {
            self.rows[start..start + kept].iter_mut().enumerate().skip(same).for_each(|(at, old)| *old = row(at));
            self.rows.extend((kept..count).map(row));
            self.touch(start + same..end);
        }
        self.len = self.len.max(end);
    }

    /// Rewrites rows that it has, from `start` on.
    pub(super) fn overwrite(&mut self, start: usize, rows: &[T])
    where
        T: Pod,
    {
        let range = start..start + rows.len();
        // Whole words and no early exit, so that it is done in SIMD.
        let words = cast_slice::<T, u32>(&self.rows[range.clone()]).iter().zip(cast_slice::<T, u32>(rows));
        if words.fold(0, |differing, (old, new)| differing | old ^ new) != 0 {
            self.edit(range).copy_from_slice(rows);
        }
    }

    /// Rows that are taken to change.
    pub(super) fn edit(&mut self, range: Range<usize>) -> &mut [T] {
        self.touch(range.clone());
        &mut self.rows[range]
    }

    /// Leaves no rows, for them to be pushed again.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Leaves nothing pending.
    pub fn mark_uploaded(&mut self) {
        self.pending.clear();
    }

    #[inline]
    fn touch(&mut self, rows: Range<usize>) {
        let (reach, is_full) = (JOIN_BYTES / size_of::<T>(), self.pending.len() == MAX_RANGES);
        let gap = |range: &Range<usize>| rows.start.saturating_sub(range.end).max(range.start.saturating_sub(rows.end));
        match self.pending.iter_mut().min_by_key(|range| gap(range)) {
            Some(near) if is_full || gap(near) <= reach => *near = near.start.min(rows.start)..near.end.max(rows.end),
            _ => self.pending.push(rows),
        }
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.rows[..self.len]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_takes_only_pending_ranges_stays_equal() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut table, mut copy) = (Table::<[u32; 64]>::default(), Vec::new());
        for _ in 0..2000 {
            let value = [random.u32(..3); 64];
            match random.u32(..20) {
                0 => table.clear(),
                1..5 => drop(table.push(value)),
                5..8 => table.write(random.usize(..=table.len()), random.usize(..30), |_| value),
                8..18 => table.set(random.u32(..=table.len() as u32), value),
                _ => {
                    assert!(table.pending().len() <= MAX_RANGES);
                    copy.resize(table.storage().len(), [9; 64]);
                    for range in table.pending() {
                        copy[range.clone()].copy_from_slice(&table.storage()[range.clone()]);
                    }
                    table.mark_uploaded();
                    assert_eq!(copy, table.storage());
                }
            }
        }
    }

    #[test]
    fn refilling_alike_is_no_change() {
        let mut table = Table::default();
        table.write(0, 3, |index| index);
        table.mark_uploaded();
        table.clear();
        table.push(0);
        table.write(1, 2, |index| index + 1);
        assert_eq!((&*table, table.pending()), (&[0, 1, 2][..], &[][..]));
    }
}
