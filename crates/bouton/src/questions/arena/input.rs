//! Opening a game's file, however it was packed or saved.

use std::io::{self, Cursor, Read};

use bouton_core::base::BadInput;
use bouton_games::kit::opener;
use bouton_games::kit::opener::Packing;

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

/// The input as text. It may be a stream with no name, so its first bytes tell how it is packed.
pub fn open<'a>(input: impl Read + 'a, name: &str) -> Result<Opened<'a>, BadInput> {
    let open = || {
        let (opening, input) = peek(input)?;
        let packing = match opening[..] {
            [0x1f, 0x8b, ..] => Packing::Gzip,
            [b'B', b'Z', b'h', ..] => Packing::Bzip2,
            [0xfd, b'7', b'z', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [b'P', b'K', 3, 4, ..] => {
                return Err(io::Error::other(
                    "only gzip and bzip2 are unpacked; pipe it through its own program",
                ));
            }
            _ => Packing::Plain,
        };
        peek(opener::open(input, packing))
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
