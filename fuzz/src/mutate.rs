//! Changes to text that keep it well formed, which changes to its bytes seldom do.

/// Our limits, and those of `f32`, `f64` and the whole numbers.
const EDGES: &str = "0 -0 1 -1 2 0.5 -0.5 0.001 1e-6 1e-30 1e-44 1e-320 0.9999999 16 64 89.999 90 180 256 360 1000 \
                     -1000 10000 16384 100000 -100000 1000000 -1000000 1e9 4294967295 18446744073709551615 3e38 1e300";

/// Half of the time, puts an edge value in place of a number. Otherwise it is libFuzzer's own mutation.
pub fn mutate_numbers(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let (text, seed) = (&data[..size], seed as usize);
    let is_numeral = |byte: &u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let starts_number = |&at: &usize| text[at].is_ascii_digit() && !text[..at].last().is_some_and(is_numeral);
    let starts: Vec<usize> = (0..size).filter(starts_number).collect();
    if seed.is_multiple_of(2) || starts.is_empty() {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let edges: Vec<&str> = EDGES.split(' ').collect();
    let (start, edge) = (starts[(seed >> 16) % starts.len()], edges[(seed >> 1) % edges.len()]);
    let end = start + text[start..].iter().take_while(|&byte| is_numeral(byte) || *byte == b'e').count();
    let changed = [&text[..start], edge.as_bytes(), &text[end..]].concat();
    let size = changed.len().min(max_size);
    data[..size].copy_from_slice(&changed[..size]);
    size
}
