//! The base64 picture inside a map, decoded where it lies so that a huge one is never held twice.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use serde_json::value::RawValue;

use crate::import::Picture;
use crate::import::warnings::Warnings;

pub(in crate::import) fn extension(bytes: &[u8]) -> Option<&'static str> {
    let extension = infer::get(bytes)?.extension();
    matches!(extension, "png" | "jpg" | "webp" | "gif").then_some(extension)
}

/// Where the text of a string that was borrowed from `file` lies in it, between the quotes.
pub(super) fn locate(image: &RawValue, file: &[u8]) -> Option<Range<usize>> {
    let text = image.get().strip_prefix('"')?.strip_suffix('"')?;
    let start = text.as_ptr().addr() - file.as_ptr().addr();
    Some(start..start + text.len())
}

pub(super) fn decode(
    mut bytes: Vec<u8>,
    text: Range<usize>,
    warnings: &mut Warnings,
) -> Option<Picture> {
    if text.is_empty() {
        warnings.say("the map holds no picture");
        return None;
    }
    bytes.truncate(text.end);
    let decoded = unescape(&mut bytes, text.start).and_then(|text| decode_base64(&mut bytes, text));
    let Some((length, extension)) =
        decoded.and_then(|length| Some((length, extension(&bytes[..length])?)))
    else {
        warnings.say("the picture is left out, since it is not a PNG, WebP or JPEG in base64");
        return None;
    };
    bytes.truncate(length);
    bytes.shrink_to_fit();
    Some(Picture { bytes, extension })
}

/// Undoes the escapes that JSON writers put into base64, and passes over the head of a `data:` address.
/// `serde_json` would unescape into a copy, and a file of 1 GB must not take twice that.
fn unescape(bytes: &mut [u8], mut start: usize) -> Option<Range<usize>> {
    if bytes[start..].starts_with(b"data:") {
        start += bytes[start..].iter().position(|&byte| byte == b',')? + 1;
    }
    let mut read = start;
    let mut written = start;
    loop {
        let run = bytes[read..]
            .iter()
            .position(|&byte| byte == b'\\')
            .unwrap_or(bytes.len() - read);
        bytes.copy_within(read..read + run, written);
        read += run;
        written += run;
        let (byte, length) = match &bytes[read..] {
            [] => return Some(start..written),
            [_, b'/', ..] => (b'/', 2),
            [_, b'n' | b'r', ..] => (b'\n', 2),
            [_, b'u', rest @ ..] => (
                u8::from_str_radix(str::from_utf8(rest.get(..4)?).ok()?, 16).ok()?,
                6,
            ),
            _ => return None,
        };
        bytes[written] = byte;
        read += length;
        written += usize::from(byte != b'\n');
    }
}

/// Decodes `text` to the front of `bytes`, where the output never catches up with the input. Returns its length.
fn decode_base64(bytes: &mut [u8], text: Range<usize>) -> Option<usize> {
    const CHUNK: usize = 1 << 16;
    let mut chunk = vec![0; CHUNK];
    let mut length = 0;
    for start in text.clone().step_by(CHUNK) {
        let count = STANDARD_PAD_INDIFFERENT
            .decode_slice(&bytes[start..text.end.min(start + CHUNK)], &mut chunk)
            .ok()?;
        bytes[length..length + count].copy_from_slice(&chunk[..count]);
        length += count;
    }
    Some(length)
}
