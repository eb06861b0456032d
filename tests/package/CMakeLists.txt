# These link plain programs to the installed library, which a sanitized build does not allow.
wgslc_add_pytest(package LABELS installed COST 100)
