# These link plain programs to the installed library, which a sanitized build does not allow.
wgslc_add_pytest(docs LABELS installed COST 100)
