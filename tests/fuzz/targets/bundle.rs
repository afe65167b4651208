//! Several files as one input: each is a mark, its name, a line break and its bytes.

const MARK: &[u8] = b"\n<file> ";

pub type Bundle = Vec<(String, Vec<u8>)>;

pub fn join(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    files.iter().flat_map(|(name, bytes)| [MARK, name.as_bytes(), b"\n", bytes].concat()).collect()
}

pub fn split(input: &[u8]) -> Bundle {
    let is_mark = |&at: &usize| input[at] == MARK[0] && input[at..].starts_with(MARK);
    let marks: Vec<_> = (0..input.len()).filter(is_mark).chain([input.len()]).collect();
    let file = |ends: &[usize]| {
        let mut parts = input[ends[0] + MARK.len()..ends[1]].splitn(2, |&byte| byte == b'\n');
        Some((String::from_utf8_lossy(parts.next()?).into(), parts.next()?.into()))
    };
    marks.windows(2).filter_map(file).collect()
}
