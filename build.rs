fn main() {
    // `sqlx::migrate!` embeds this folder, but cannot tell cargo about a new file in it.
    println!("cargo:rerun-if-changed=migrations");
}
