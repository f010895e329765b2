//! What games are made of: readers of files, boards and graphs, and the common parts of games on them.

mod editing;
mod entry;
pub mod files;
pub mod graph;
pub mod inputs;
mod labelling;
pub mod opener;
pub mod piles;
mod powers;
pub mod rows;
mod space;
mod surface;
mod word;

pub use editing::{BoardEditor, HEAP_TOOLS, edited_heaps};
pub use entry::{Entry, Terms, board_or_file, natural, network_definition, network_label, tagged};
pub use space::{EMPTY, Space, Step, Wiring, components, piece, spread, tint};
pub use surface::{COLOURS, Surface, is_grid, read_grid};
pub(crate) use surface::{checkable_on_surface, game_on_surface};
pub use word::Word;
