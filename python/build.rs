//! Lets plain cargo link the extension on macOS, where the interpreter's symbols must be left undefined.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    pyo3_build_config::add_extension_module_link_args();
}
