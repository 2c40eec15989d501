//! Bundles `app` in each workspace under `fixtures/`, whose special files say what must happen:
//!
//! - `expected`: what it prints, built by cargo and as a bundle alike;
//! - `expected-online`: what the bundle prints with `--cfg ONLINE_JUDGE`;
//! - `bundle-prints`: what the bundle prints, where a warning or its table says that it differs;
//! - `warned`: lines that a warning must hold;
//! - `refused`: lines that the error must hold.
//!
//! No bundle may hold the word `marker`, which the fixtures put in all that should be removed.

use crate::project::{HAS_CFG_SELECT, Project, assert_has, repository};
use std::fs;
use std::path::PathBuf;

fn folder() -> PathBuf {
    repository().join("scripts/tests/fixtures")
}

fn check(name: &str) {
    let text = fs::read_to_string(folder().join(name.replace('_', "-") + ".txt")).unwrap();
    if text.contains("cfg_select!") && !*HAS_CFG_SELECT {
        return eprintln!("skipped: this compiler has no `cfg_select!`");
    }
    let project = Project::new(&text);
    let special = |file| fs::read_to_string(project.path(file)).ok();
    let bundled = project.judge("bundle app -o -");
    if let Some(lines) = special("refused") {
        return bundled.fails(&lines.lines().collect::<Vec<_>>());
    } else if let Some(lines) = special("warned") {
        assert_has(&bundled.stderr, &lines.lines().chain(["warning: "]).collect::<Vec<_>>());
    }
    if let Some(expected) = special("bundle-prints") {
        return assert_eq!(project.output_of(&bundled.succeeds(), &[]), expected);
    }
    assert!(!bundled.stderr.contains("--no-prune"), "{}", bundled.stderr);
    let (source, expected) = (bundled.succeeds(), project.read("expected"));
    assert_eq!(project.output_by_cargo(), expected, "the fixture itself is wrong");
    assert_eq!(project.output_of(&source, &[]), expected, "{source}");
    assert!(!source.to_lowercase().contains("marker"), "{source}");
    if let Some(expected) = special("expected-online") {
        assert_eq!(project.output_of(&source, &["--cfg=ONLINE_JUDGE"]), expected);
    }
}

/// Makes a test of each fixture, and one that none has been forgotten.
macro_rules! fixtures {
    ($($name:ident)*) => {
        $(
            #[test]
            fn $name() {
                check(stringify!($name));
            }
        )*

        #[test]
        fn each_file_is_listed() {
            for file in fs::read_dir(folder()).unwrap() {
                let name = file.unwrap().file_name().into_string().unwrap().replace('-', "_");
                assert!([$(concat!(stringify!($name), ".txt")),*].contains(&&*name), "{name}");
            }
        }
    };
}

fixtures! {
    array_into_iter_on_spoj
    attributes_as_arguments
    bare_fn_trait_2018
    bare_rustc
    build_script_cfg
    build_script_out_dir
    build_script_sets_feature
    built_in_macros
    call_that_cannot_be_expanded
    cargo_features_cfg
    cfg_block_eats_tail_deref
    cfg_block_eats_tail_in_solver
    cfg_block_eats_tail_tuple
    cfg_left_for_the_judge
    cfg_on_by_macro_name
    cfg_select_feature_expr
    cfg_through_macros
    cfg_tuple_struct_field
    const_in_length_and_pattern
    crate_as_tt
    crate_name_as_macro_ident
    crate_name_for_a_macro_is_taken
    crlf_bom_no_final_newline
    deny_missing_docs_in_module
    dollar_crate_macro
    drop_impl_in_const_block
    edition_harmless_drop_order
    exported_macro_2018_into_iter
    exported_macro_made_and_written
    exported_macro_named_like_std
    expr_fragment_2024_on_kattis
    extern_crate_alias
    extern_crate_by_variable
    features_in_the_table
    features_of_this_build
    from_infers_its_argument
    gen_in_a_rule
    gen_in_stringify
    if_let_memo_2024_on_kattis
    if_let_stdin_2024_on_kattis
    impl_reached_only_by_inference
    implicit_trait_impls
    impls_out_of_sight
    include_str_becomes_literal
    include_str_bytes
    indirect_crate_shadows_std_glob
    inner_macro_use
    items_from_macros
    items_nobody_names
    let_chain_in_a_library
    lib_and_bin_package
    links_key_without_library
    lints_table_allow
    local_inner_macros_that_recur
    lowercase_const_in_where
    macro_call_keeps_its_argument_names
    macro_impl_for_unused_type
    macro_in_doc_attr
    macro_made_exported_macro_name
    macro_made_methods_unpruned
    macro_scopes
    macro_use_textual_scope
    macros_of_one_name
    methods_by_count_and_type
    module_layouts
    module_named_like_crate
    module_named_like_primitive
    module_that_a_macro_names
    module_with_a_visibility_from_the_call
    modules_in_a_macro_of_cfgs
    names_in_macros_and_format
    names_of_a_block_on_spoj
    newest_syntax
    no_std_library
    non_ascii_literals
    older_editions
    own_macro_named_line
    panic_format_2021_on_spoj
    path_attribute
    paths_and_imports
    prelude_2021_on_spoj
    private_module_named_like_function
    proc_macro_glob_unused
    pub_crate_method_in_macro
    qualified_path_in_an_impl_header
    refused_2021_solver_in_2024_bundle
    refused_fastout
    refused_hidden_lifetime_on_kattis
    refused_let_chain_on_kattis
    refused_missing_module
    refused_module_cycle
    refused_module_from_macro
    refused_native_library
    refused_proc_macro
    refused_proc_macro_by_macro_use
    refused_proc_macro_on_module
    refused_syntax_error
    refused_type_error
    removals_that_would_compile
    repetitions_that_empty
    rpit_2024_on_kattis
    rules_that_a_matcher_may_mistake
    same_names_two_crates
    self_const_in_struct
    separator_taken_by_a_round
    shadowed_glob_trait
    solver_is_an_example
    static_mut_2021_solver_2024_library
    std_extension_trait
    stmt_let_picks_wrong_rule
    stringify_crate_path
    tag_impl_falls_to_deref
    tail_bufwriter_2021_in_2024_bundle
    trailing_dot_after_tuple_field
    transitive_diamond_deps
    try_macro_2015_library
    two_versions
    type_ends_within_a_token
    unexpanded_macro_crate_path
    unused_obstacles
    upgrade_under_cfg
    variable_of_cargo_config
    visibility_and_globs
    write_by_variable
    writeln_under_another_name
}
