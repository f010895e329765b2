//! Opening a game's file, however it was packed or saved.

use std::io::{self, Cursor, Read};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

use crate::error::BadInput;

/// How much is read ahead to tell the formats apart.
const OPENING: u64 = 1 << 13;

pub fn unreadable(name: &str, error: &io::Error) -> BadInput {
    BadInput::new(format!("cannot read {name}: {error}"))
}

/// The first bytes of the input, and all of it.
type Opened<'a> = (Vec<u8>, Box<dyn Read + 'a>);

fn peek<'a>(mut input: impl Read + 'a) -> io::Result<Opened<'a>> {
    let mut opening = Vec::with_capacity(OPENING as usize);
    input.by_ref().take(OPENING).read_to_end(&mut opening)?;
    Ok((opening.clone(), Box::new(Cursor::new(opening).chain(input))))
}

/// The input unpacked, in UTF-8, with no byte-order mark.
pub fn open<'a>(input: impl Read + 'a, name: &str) -> Result<Opened<'a>, BadInput> {
    let open = || {
        let (opening, input) = peek(input)?;
        let (opening, input) = match opening[..] {
            [0x1f, 0x8b, ..] => peek(MultiGzDecoder::new(input))?,
            [b'B', b'Z', b'h', ..] => peek(MultiBzDecoder::new(input))?,
            [0xfd, b'7', b'z', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [b'P', b'K', 3, 4, ..] => {
                return Err(io::Error::other(
                    "only gzip and bzip2 are unpacked; pipe it through its own program",
                ));
            }
            _ => (opening, input),
        };
        match opening[..] {
            [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                peek(encoding_rs_io::DecodeReaderBytes::new(input))
            }
            _ => Ok((opening, input)),
        }
    };
    open().map_err(|error| unreadable(name, &error))
}

/// Whether a file that opens like this is a parity game.
pub fn is_parity(opening: &[u8]) -> bool {
    let text = String::from_utf8_lossy(opening).to_lowercase();
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with("//") && !line.starts_with('#'));
    first.is_some_and(|line| {
        line.starts_with("parity")
            || line.starts_with("start")
            || line.starts_with(|c: char| c.is_ascii_digit())
    })
}
