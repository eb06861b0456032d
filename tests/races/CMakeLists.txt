wgslc_add_pytest(races)
