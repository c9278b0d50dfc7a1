//! Files that hold no record, though their bytes may spell a header or a move.

/// How many characters are looked at for those that no text has.
const SAMPLE: usize = 1 << 16;

/// Whether `text` is a picture or another binary file, however its bytes were decoded.
pub(super) fn is_foreign(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim();
    let is_png = text.chars().skip(1).take(6).eq("PNG\r\n\u{1a}".chars());
    let is_svg = text.starts_with("<svg") || (text.starts_with('<') && text.ends_with("</svg>"));
    is_png || is_svg || text.starts_with("%PDF-") || is_binary(text)
}

/// A tenth of compressed bytes are control characters. Padding and a terminal's colours do not count.
fn is_binary(text: &str) -> bool {
    let sample = || text.chars().take(SAMPLE).filter(|c| !"\0\u{1b}".contains(*c));
    let controls = sample().filter(|c| c.is_ascii_control() && !c.is_whitespace()).count();
    controls > 8 && controls > sample().count() / 32
}
