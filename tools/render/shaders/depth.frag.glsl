void main() {
    cut_holes();
}
