//! Asks the system for memory ahead of time, since an allocation that it refuses would abort the process.

use crate::error::Limit;
use mexcert_problem::Stop;
use mexcheck_language::arithmetic::Int;

/// The bytes that are left free for the small allocations between two looks at the memory.
const SPARE_MEMORY: usize = 40 << 20;

/// Stops unless the system would grant so many more bytes.
pub fn need_memory(bytes: usize) -> Result<(), Stop> {
    let mut trial = Vec::<u8>::new();
    let granted = trial.try_reserve_exact(bytes.saturating_add(SPARE_MEMORY));
    // The compiler may leave out an allocation that nothing uses.
    std::hint::black_box(&trial);
    granted.map_err(|_| Limit::SystemMemory.into())
}

/// The bytes that a position takes while it is on a stack or in a queue.
pub fn frame_bytes(at: &[Int]) -> usize {
    320 + 2 * size_of_val(at)
}
