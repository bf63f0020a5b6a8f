//! Takes out code that the linker has to keep and the client never runs.

use walrus::Module;

/// Every `AnyView` points at one of these for each type of view, but only Leptos's `hydrate_lazy` calls them.
const UNCALLED: &str = "<_ as tachys::view::any_view::IntoAny>::into_any::hydrate_async";

fn is_uncalled(name: &str) -> bool {
    let name = format!("{:#}", rustc_demangle::demangle(name));
    // The second kind is for server functions that stream, of which there are none.
    name.starts_with(UNCALLED)
        || (name.starts_with("js_sys::futures::future_to_promise") && name.contains("wasm_streams::"))
}

pub fn prune(module: &mut Module) {
    for function in module.funcs.iter_mut().filter(|function| function.name.as_deref().is_some_and(is_uncalled)) {
        if let walrus::FunctionKind::Local(local) = &mut function.kind {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}
