//! Takes out code that the linker has to keep and the client never runs.

use walrus::Module;

/// Every `AnyView` points at one of these for each type of view, but only Leptos's `hydrate_lazy` calls them.
const UNCALLED: &str = "<_ as tachys::view::any_view::IntoAny>::into_any::hydrate_async";

pub fn prune(module: &mut Module) {
    let is_uncalled = |name: &str| format!("{:#}", rustc_demangle::demangle(name)).starts_with(UNCALLED);
    for function in module.funcs.iter_mut().filter(|function| function.name.as_deref().is_some_and(is_uncalled)) {
        if let walrus::FunctionKind::Local(local) = &mut function.kind {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}
