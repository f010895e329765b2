//! The one place where the bytes of a file become text.

use std::io::{self, Read};

use bzip2::read::MultiBzDecoder;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

/// How a file is compressed.
#[derive(Clone, Copy)]
pub enum Packing {
    Plain,
    Gzip,
    Bzip2,
}

/// A file's name in lower case and less the ending of its packing, and that packing.
pub fn split_name(name: &str) -> (String, Packing) {
    let name = name.to_lowercase();
    match name.rsplit_once('.') {
        Some((inner, "gz")) => (inner.into(), Packing::Gzip),
        Some((inner, "bz2")) => (inner.into(), Packing::Bzip2),
        _ => (name, Packing::Plain),
    }
}

/// Whether a file has one of these endings, perhaps before that of its packing.
pub fn has_ending(name: &str, endings: &[&str]) -> bool {
    let (name, _) = split_name(name);
    endings.iter().any(|ending| name.ends_with(ending))
}

/// The input unpacked, in UTF-8, with no byte-order mark.
pub fn open<'a>(input: impl Read + 'a, packing: Packing) -> Box<dyn Read + 'a> {
    let unpacked: Box<dyn Read + 'a> = match packing {
        Packing::Plain => Box::new(input),
        Packing::Gzip => Box::new(MultiGzDecoder::new(input)),
        Packing::Bzip2 => Box::new(MultiBzDecoder::new(input)),
    };
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(unpacked))
}

/// All of an opened input, with `\n` for its line ends. What is not UTF-8 becomes U+FFFD, which is harmless in a
/// comment and which no reader takes in a name.
pub fn text(opened: impl Read, mebibytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    opened.take((mebibytes << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > mebibytes << 20 {
        return Err(io::Error::other(format!("it is larger than the limit of {mebibytes} MiB")));
    }
    let text = match String::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => String::from_utf8_lossy(error.as_bytes()).into(),
    };
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}
