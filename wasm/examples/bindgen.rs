//! Writes the JavaScript glue for a built module: `bindgen MODULE.wasm FOLDER`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder] = [1, 2].map(|position| {
        std::env::args()
            .nth(position)
            .ok_or("usage: bindgen MODULE FOLDER")
    });
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(module?)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .remove_name_section(true);
    Ok(bindgen.omit_default_module_path(true).generate(folder?)?)
}
