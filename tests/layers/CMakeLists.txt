wgslc_add_pytest(layers)
